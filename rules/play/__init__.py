"""The adventure: checks, psionics, wounds and dice."""
