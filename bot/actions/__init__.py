"""Use cases. Each is a plain function of a `Turn`, and runs in one transaction."""
