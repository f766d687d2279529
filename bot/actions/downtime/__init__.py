"""Time passing: the clock, courses, money and retirement."""
