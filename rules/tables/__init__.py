"""The tables that a referee may replace: their shape, and their validation."""
