"""The `crewbook` command, one module a subcommand."""
