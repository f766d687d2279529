"""Start-up, actions, storage, wording and delivery."""
