"""What the suggestions for an option have in common."""

from collections.abc import Iterable

from rules.names import name_key

# Between a suggestion's value and its details. Some clients send the whole label for the value.
LABEL_GAP = " · "


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """Each once, in the order given."""
    part = name_key(typed)
    return [name for name in dict.fromkeys(names) if part in name_key(name)]
