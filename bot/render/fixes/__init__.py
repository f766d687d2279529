"""Bribes, fixes, flags and bars."""
