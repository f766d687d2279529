"""Sitting tests, and what is done with ratings."""
