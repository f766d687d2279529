"""The drawings, for an action to attach. Pillow and ReportLab load when one is first made."""

from collections.abc import Sequence

from bot.render.cards import Card, Roster
from bot.render.careers.story import Chapter
from rules.character import Character


def certificate(card: Card) -> bytes:
    from bot.drawing.certificate import draw_certificate

    return draw_certificate(card)


def roster(crew: Roster) -> bytes:
    from bot.drawing.roster import draw_roster

    return draw_roster(crew)


def public_record(card: Card) -> bytes:
    from bot.drawing import personnel

    return personnel.public_record(card)


def private_record(card: Card, character: Character, story: Sequence[Chapter]) -> bytes:
    from bot.drawing import personnel

    return personnel.private_record(card, character, story)
