"""The campaign as a whole: its settings, world, log, files and users."""
