"""The screen of a career, its story, and its news."""
