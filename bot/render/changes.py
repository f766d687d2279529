"""How two versions of a character differ, in plain words."""

from bot.render.text import money
from rules.character import Character, characteristic_names

_FIELDS = (
    "name", "edition", "age", "alive", "service", "arm", "rank", "terms", "psionic_strength",
    "pension",
)  # fmt: skip


def _change(label: str, before: object, after: object) -> str:
    old, new = ("none" if value is None else value for value in (before, after))
    return f"{label} {old} → {new}"


def differences(before: Character, after: Character) -> list[str]:
    pairs: list[tuple[str, object, object]] = [
        (field.replace("_", " "), getattr(before, field), getattr(after, field))
        for field in _FIELDS
    ]
    pairs += zip(characteristic_names(after.edition), before.scores, after.scores, strict=True)
    for old, new in ((before.skills, after.skills), (before.talents, after.talents)):
        pairs += [(name, old.get(name), new.get(name)) for name in old | new]
    pairs.append(("credits", money(before.credits), money(after.credits)))
    changed = [_change(*pair) for pair in pairs if pair[1] != pair[2]]
    lists = ("medals", "possessions")
    return changed + [
        f"{name} changed" for name in lists if getattr(before, name) != getattr(after, name)
    ]
