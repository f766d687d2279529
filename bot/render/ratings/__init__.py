"""Tests and ratings, in private and in public."""
