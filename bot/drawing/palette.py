"""The colours that the pictures and the PDF share."""

from rules.specialties import Level

NIGHT = "#0a1120"
PANEL = "#152036"
UNLIT = "#26344f"
FADED = "#4a5873"
DIM = "#8291ad"
SILVER = "#c3cde0"
WHITE = "#f6f8fc"
GOLD = "#f5c451"
ALARM, RED, RED_SHADE = "#ff6b66", "#c8373f", "#6b1f2c"
AMBER, AMBER_SHADE = "#ffab5e", "#3a2b1e"
SILKS = (RED, "#2f6fd0", "#24936b", "#8a4fc7", "#e07b2e", "#2aa5b8")

LEVEL_COLOURS: dict[Level, str] = {
    "E": "#9aa7bd",
    "D": "#b3a0f2",
    "C": "#62b8f7",
    "B": "#55dbb4",
    "A": GOLD,
}

# A picture is saved in these colours and its art's. Inks also get the shades that smooth an edge.
INKS = (WHITE, DIM, ALARM, AMBER, *LEVEL_COLOURS.values())
FILLS = (NIGHT, PANEL, UNLIT, FADED, SILVER, RED_SHADE, AMBER_SHADE, *SILKS)
