"""Ordinary tasks, rolled on a skill that the table does not know."""

from bot.actions import lookup
from bot.actions.context import ActionContext
from bot.render import rolls
from bot.render.fixes.bribes import FIXING_SKILLS
from bot.render.message import Message, Outcome, say
from bot.render.play import public
from bot.store.dossier import IN_PLAY
from bot.store.entries import Check
from rules.names import name_key
from rules.play.naming import skill_named
from rules.refusal import Refusal
from rules.specialties import SPECIALTIES
from rules.tasks import attempt, ladder_for


def check(
    ctx: ActionContext,
    skill: str,
    difficulty: str | None,
    dm: int,
    characteristic: int | None,
    character: str | None,
) -> Outcome:
    """Answered privately, since the difficulty and DM beside the result would bound the skill."""
    dossier = lookup.find_own(ctx, character)
    if not dossier.character.alive:
        raise Refusal(f"{dossier.name} is dead, and cannot attempt a task.")
    # Not respelt from the sheet, which would show the table whether the skill is on it.
    skill = skill_named(skill)
    dice = ctx.random.dice()
    rolled = attempt(
        dossier.character,
        skill,
        difficulty,
        ctx.tables,
        dice,
        dm=dm,
        characteristic=characteristic,
    )
    ctx.record(dossier, Check(rolled))
    news = public.check(lookup.appear(dossier), skill, succeeded=rolled.succeeded)
    exact = f"{news.text}\n{rolls.attempt(rolled)}"
    if dossier.status not in IN_PLAY:
        return say(exact)
    ctx.tell_owner(dossier, exact, "/rces history")
    return Outcome(Message(exact), news)


def suggest_skills(ctx: ActionContext, typed: str, character: str | None) -> list[str]:
    try:
        held = sorted(lookup.find_own(ctx, character).character.skills)
    except Refusal:
        held = []
    names = dict.fromkeys([*held, *FIXING_SKILLS, *SPECIALTIES])
    return [name for name in names if name_key(typed) in name_key(name)]


def suggest_difficulties(ctx: ActionContext, typed: str, character: str | None) -> list[str]:
    try:
        edition = lookup.find_own(ctx, character).character.edition
    except Refusal:
        edition = ctx.settings.edition
    rungs = ladder_for(ctx.tables, edition).rungs
    return [name for name in rungs if name_key(typed) in name_key(name)]
