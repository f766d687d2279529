"""Names for characters who were given none, mixed from many lands as a far future would."""

from functools import cache
from importlib import import_module
from random import Random

_LANDS = ("en_GB", "es_ES", "fr_FR", "it_IT", "sv_SE", "pl_PL", "tr_TR", "en_IN", "yo_NG", "sw")


@cache
def name_lists() -> list[tuple[list[str], list[str]]]:
    """Faker is slow to import, so not at start-up."""
    people = (import_module(f"faker.providers.person.{land}").Provider for land in _LANDS)
    lists = [(person.first_names, person.last_names) for person in people]
    return [
        ([n for n in first if n.isalpha()], [n for n in last if n.isalpha()])
        for first, last in lists
        if min(len(first), len(last)) > 50
    ]


def random_name(seed: bytes) -> str:
    choice = Random(seed).choice
    return f"{choice(choice(name_lists())[0])} {choice(choice(name_lists())[1])}"
