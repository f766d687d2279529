"""Numbered steps: a SQL file each and, to reshape documents, a Python file of the same name."""
