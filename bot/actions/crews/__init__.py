"""Ships, their crews and the hiring hall."""
