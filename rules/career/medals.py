"""Medals. A sheet keeps the three for valour by their initials."""

FOR_VALOUR = ((6, "SEH"), (3, "MCG"), (0, "MCUF"))  # by the margin that each needs
PURPLE_HEART = "Purple Heart"
COMBAT_RIBBON, COMMAND_RIBBON = "Combat Service Ribbon", "Combat Command Ribbon"
_IN_FULL = {
    "MCUF": "Meritorious Conduct Under Fire",
    "MCG": "Medal for Conspicuous Gallantry",
    "SEH": "Starburst for Extreme Heroism",
}


def medal_name(medal: str) -> str:
    return _IN_FULL.get(medal, medal)
