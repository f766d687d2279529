"""What the table hears of a check."""

from bot.render.message import PublicMessage
from bot.render.text import bold


def check(name: str, skill: str, *, succeeded: bool) -> PublicMessage:
    mark, word = ("✅", "succeeds") if succeeded else ("❌", "fails")
    return PublicMessage(f"{mark} {bold(name)} {word} at {bold(skill)}.")
