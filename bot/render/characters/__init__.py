"""Sheets, lists and imports."""
