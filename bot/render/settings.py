"""The referee's settings: what each is called, what it does, and the panel that shows them."""

from typing import NamedTuple

from bot.message import Button, Menu, Message, Option, Row, route
from bot.render.text import lines, small
from bot.store.campaign import Settings
from rules.character import EDITION_NAMES


class Setting(NamedTuple):
    label: str
    does: str
    values: dict[str, str]


_SWITCH = {"off": "Off", "on": "On"}
_EDITIONS = {str(edition): name for edition, name in EDITION_NAMES.items()}
SETTINGS = {
    "role": Setting(
        "Referee role", "Who referees. Until it is set, anyone with Manage Server.", {}
    ),
    "channel": Setting("Referee channel", "A private channel that gets bribes and flags live.", {}),
    "edition": Setting("Default edition", "For typed and imported characters.", _EDITIONS),
    "editions": Setting("Editions allowed", "Which editions new characters may use.", _EDITIONS),
    "policy": Setting(
        "Test policy",
        "The centre's fees and waits.",
        {
            "current": "Current: a free first try, then fees refunded on a pass",
            "mid": "Mid 1201: a recommendation, and a fee for every test",
            "early": "Early 1201: all free, with no wait",
        },
    ),
    "recommendations": Setting("Recommendations", "Needed under the Current policy too.", _SWITCH),
    "rolls": Setting("Test length", "Rolls in a test.", {"10": "7 of 10", "5": "3 of 5"}),
    "outstanding": Setting("Outstanding successes", "Each adds +2 to another roll.", _SWITCH),
    "catastrophes": Setting(
        "Catastrophic failures",
        "What a suspicion of cheating brings.",
        {"flag": "Flag to the referee", "bar": "Flag and bar", "off": "Nothing"},
    ),
    "editing": Setting(
        "Editing",
        "Who may change a sheet.",
        {"players": "Its player or a referee", "referee": "A referee only"},
    ),
    "enlistment": Setting(
        "Guardian enlistment",
        "Whether the order can turn a recruit away.",
        {"book": "By the book", "automatic": "Automatic"},
    ),
    "knights": Setting("Guardian knights", "Every Guardian has Soc 11 or more.", _SWITCH),
    "ranks": Setting(
        "Guardian ranks",
        "How Guardians rise.",
        {
            "throws": "Promotion throws",
            "none": "No throws",
            "alternate": "By talent level",
            "combined": "Throws, capped by talent level",
        },
    ),
    "survival": Setting(
        "Failed survival",
        "What it means in a career.",
        {"choice": "Death or injury, as the player chooses", "death": "Death"},
    ),
}


def value_of(settings: Settings, key: str) -> str:
    value, names = getattr(settings, key), SETTINGS[key].values
    if key in ("role", "channel"):
        return f"<{'@&' if key == 'role' else '#'}{value}>" if value else "not set"
    if key == "editions":
        return "all" if len(value) == len(names) else ", ".join(names[each] for each in value)
    return names[value]


def _editor(settings: Settings, key: str) -> list[Row]:
    setting, value = SETTINGS[key], getattr(settings, key)
    if not setting.values:
        menu = Menu(setting.label, route(f"set-{key}"), of="roles" if key == "role" else "channels")
        return [menu, [Button("Unset", route(f"set-{key}", 0))]] if value else [menu]
    chosen = value if key == "editions" else [value]
    options = [Option(name, each, chosen=each in chosen) for each, name in setting.values.items()]
    most = len(options) if key == "editions" else 1
    return [Menu(setting.label, route("set", key), options, most)]


def panel(settings: Settings, editing: str | None = None, remark: str = "") -> Message:
    rows = (
        f"**{setting.label}:** {value_of(settings, key)}\n{small(setting.does)}"
        for key, setting in SETTINGS.items()
    )
    options = [Option(s.label, key, s.does, key == editing) for key, s in SETTINGS.items()]
    chooser = Menu("Change a setting…", route("settings"), options)
    return Message(
        lines("### Settings", *rows, remark),
        [chooser, *(_editor(settings, editing) if editing else ())],
    )


def role_only(settings: Settings) -> Message:
    """For someone with Manage Server who is not a referee."""
    text = f"The referee role is {value_of(settings, 'role')}. You can change that, and only that."
    return Message(text, _editor(settings, "role"))
