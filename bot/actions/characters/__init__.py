"""Making, reading, changing and deleting characters."""
