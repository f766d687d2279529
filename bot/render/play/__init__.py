"""The adventure: checks, dice, psionics and wounds."""
