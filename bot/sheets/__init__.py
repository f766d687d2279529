"""Reads and writes character files. Synchronous, and free of Discord and storage."""
