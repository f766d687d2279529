"""`python -m bot` is the same as `crewbook`."""

from bot.terminal.main import main

main()
