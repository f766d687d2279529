"""The game, as plain Python and TOML. Dice, time and choices are passed in."""
