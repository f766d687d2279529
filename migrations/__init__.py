"""Numbered SQL files. Each takes a guild file from the version before it to its own."""
