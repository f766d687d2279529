"""Around the tests: the public card, private odds and history, recommendations and checks."""

from string import capwords

from bot.actions import access
from bot.actions.turn import Turn
from bot.message import Letter, Message, Outcome, say
from bot.render import public, rolls
from bot.render import testing as render
from bot.store import records
from bot.store.characters import KNOWN_TO_ALL, name_key
from bot.store.records import Check
from rules.character import clean_name
from rules.refusal import Refusal
from rules.skills import specialty_levels
from rules.specialties import LEVELS, SPECIALTIES, specialty_named
from rules.standing import rulings
from rules.tasks import attempt, ladder_for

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
    return history_page(turn, str(access.find_own(turn, character).id), "0")


def history_page(turn: Turn, character_id: str, number: str) -> Outcome:
    dossier, page = access.own_by_id(turn, character_id), int(number)
    found = records.for_owner(turn.db, dossier.id, _HISTORY_PAGE + 1, page * _HISTORY_PAGE)
    shown = found[:_HISTORY_PAGE]
    later = records.overrides_since(turn.db, dossier.id, shown[-1].id) if shown else []
    current = rulings([*((logged.id, logged.entry) for logged in shown), *later])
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


def check(
    turn: Turn,
    skill: str,
    difficulty: str | None,
    dm: int,
    characteristic: int | None,
    character: str | None,
) -> Outcome:
    """Answered privately, since the difficulty and DM beside the result would bound the skill."""
    dossier = access.find_own(turn, character)
    if not dossier.character.alive:
        raise Refusal(f"{dossier.name} is dead, and cannot attempt a task.")
    # Not respelt from the sheet, which would show the table whether the skill is on it.
    skill = clean_name(capwords(skill) if skill.islower() else skill, "skill")
    dice = turn.luck.dice()
    rolled = attempt(
        dossier.character,
        skill,
        difficulty,
        turn.tables,
        dice,
        dm=dm,
        characteristic=characteristic,
    )
    turn.record("check", dossier, Check(rolled))
    news = public.check(dossier.name, skill, succeeded=rolled.succeeded)
    exact = f"{news.text}\n{rolls.attempt(rolled)}"
    if dossier.status not in KNOWN_TO_ALL:
        return say(exact)
    return Outcome(Message(exact), news, Letter(turn.user_id, exact, "/rces history"))


def suggest_skills(turn: Turn, typed: str, character: str | None) -> list[str]:
    try:
        held = sorted(access.find_own(turn, character).character.skills)
    except Refusal:
        held = []
    names = dict.fromkeys(
        [*held, "Bribery", "Admin", "Legal", "Persuasion", "Forgery", *SPECIALTIES]
    )
    return [name for name in names if name_key(typed) in name_key(name)]


def suggest_difficulties(turn: Turn, typed: str, character: str | None) -> list[str]:
    try:
        edition = access.find(turn, character).character.edition
    except Refusal:
        edition = turn.settings.edition
    rungs = ladder_for(turn.tables, edition).rungs
    return [name for name in rungs if name_key(typed) in name_key(name)]
