"""What is too slow to load at start-up, loaded just after, so that no player waits for it."""

import gc
from functools import cache
from importlib import import_module

from bot.actions.names import name_lists
from bot.render.cards import Card
from rules.skills import specialty_levels
from rules.tables.expanded import employers
from rules.tables.loader import default_tables


@cache
def warm_up() -> None:
    default_tables()
    specialty_levels("classic", {"Pilot": 1})
    name_lists()
    employers()
    import_module("d20").roll("1d6")
    import_module("bot.sheets.reader").read_text("Ann Lee 777777 Pilot-1", "classic")
    import_module("bot.drawing.certificate").draw_certificate(Card("Ann", None, "classic", {}))
    gc.freeze()  # these and the guilds live for good, and searching them would pause everything
