"""Slash commands and buttons, one module a family. The bot loads them by name."""
