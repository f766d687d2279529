"""Around the tests: the public card, private odds and history, and recommendations."""

from bot.actions import access
from bot.actions.turn import Turn
from bot.message import Outcome, say
from bot.render import public
from bot.render import testing as render
from bot.store import records
from bot.store.characters import KNOWN_TO_ALL, Dossier
from rules.refusal import Refusal
from rules.skills import specialty_levels
from rules.specialties import LEVELS, specialty_named

_HISTORY_PAGE = 6


def card(turn: Turn, character: str | None) -> Outcome:
    dossier = access.find(turn, character)
    message = public.ratings_card(access.card(turn, dossier))
    return Outcome(public=message) if dossier.status in KNOWN_TO_ALL else Outcome(message)


def odds(turn: Turn, specialty: str | None, character: str | None) -> Outcome:
    dossier = access.find_own(turn, character)
    skilled = specialty_levels(dossier.character.edition, dossier.character.skills)
    offers = {
        each: [turn.centre.offer(dossier, each, level, looking=True) for level in LEVELS]
        for each in ([specialty_named(specialty)] if specialty else skilled)
    }
    return say(render.odds(turn.centre, dossier, offers))


def history(turn: Turn, character: str | None) -> Outcome:
    return _history_of(turn, access.find_own(turn, character), 0)


def history_page(turn: Turn, character_id: str, number: str) -> Outcome:
    return _history_of(turn, access.own_by_id(turn, character_id), int(number))


def _history_of(turn: Turn, dossier: Dossier, page: int) -> Outcome:
    found = records.for_owner(turn.db, dossier.id, _HISTORY_PAGE + 1, page * _HISTORY_PAGE)
    shown = found[:_HISTORY_PAGE]
    current = records.rulings_on(turn.db, dossier.id, shown)
    entries = [render.history_entry(logged, current) for logged in shown]
    return Outcome(render.history(dossier, entries, page, more=len(found) > len(shown)))


def recommend(turn: Turn, applicant: str, character: str | None) -> Outcome:
    dossier = access.find(turn, applicant)
    sponsor = None if turn.is_referee and character is None else access.find_own(turn, character)
    if sponsor:
        if sponsor.id == dossier.id:
            raise Refusal("A recommendation has to come from another character.")
        if not sponsor.character.alive or set(access.card(turn, sponsor).ratings.values()) <= {"E"}:
            raise Refusal(
                f"{sponsor.name} must be alive and hold a D or better to recommend anyone."
            )
    if dossier.recommended:
        raise Refusal(f"{dossier.name} has a recommendation already.")
    dossier.recommended = True
    turn.save(dossier)
    turn.note("rating", dossier, f"recommended by {sponsor.name if sponsor else 'the referee'}")
    message = public.recommendation(sponsor.name if sponsor else None, dossier.name)
    known = all(each.status in KNOWN_TO_ALL for each in (dossier, sponsor or dossier))
    return Outcome(public=message) if known else Outcome(message)
