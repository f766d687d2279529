"""The group that each module here adds its subcommands to."""

from discord import app_commands

# No default permissions: a referee need not manage the server, so every action checks for itself.
referee = app_commands.Group(name="referee", description="Run the campaign")
