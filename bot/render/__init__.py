"""Words and buttons. Nothing here reads storage or knows Discord's types."""
