"""Ordinary tasks, rolled on a skill that the table does not know."""

from string import capwords

from bot.actions import access
from bot.actions.turn import Turn
from bot.message import Letter, Message, Outcome, say
from bot.render import public, rolls
from bot.render.matters import FIXING_SKILLS
from bot.store.characters import KNOWN_TO_ALL, name_key
from bot.store.records import Check
from rules.character import clean_name
from rules.refusal import Refusal
from rules.specialties import SPECIALTIES
from rules.tasks import attempt, ladder_for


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
    names = dict.fromkeys([*held, *FIXING_SKILLS, *SPECIALTIES])
    return [name for name in names if name_key(typed) in name_key(name)]


def suggest_difficulties(turn: Turn, typed: str, character: str | None) -> list[str]:
    try:
        edition = access.find(turn, character).character.edition
    except Refusal:
        edition = turn.settings.edition
    rungs = ladder_for(turn.tables, edition).rungs
    return [name for name in rungs if name_key(typed) in name_key(name)]
