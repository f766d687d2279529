"""Fixing a test: declaring or rolling a result, and undoing it. Dice are never rewritten."""

from typing import Literal

from msgspec import Struct

from bot.actions import access, matters
from bot.actions.targets import Target, aim, check_can_pay, check_would_change
from bot.actions.turn import Turn
from bot.message import Letter, Notice, Outcome, say
from bot.render import matters as render
from bot.render import public, rolls
from bot.render.text import bold, lines, money, percent
from bot.store import characters, records
from bot.store.characters import KNOWN_TO_ALL, Dossier
from bot.store.records import Bribe, When
from rules.character import clean_name
from rules.refusal import Refusal
from rules.specialties import SPECIALTIES, Level, Specialty, height, specialty_named
from rules.standing import Override, Verdict, rulings, standing_from
from rules.tasks import attempt

Decree = Literal["pass", "fail", "roll", "undo"]


class Terms(Struct, frozen=True):
    bribe: int = 0
    skill: str | None = None
    difficulty: str | None = None
    reason: str = ""
    announce: bool = False
    asked: bool = False  # by the player, who is then owed an answer


def fix_test(
    turn: Turn,
    character: str,
    specialty: str,
    decree: Decree,
    when: When,
    level: Level | None,
    terms: Terms,
) -> Outcome:
    turn.require_referee()
    dossier, chosen = access.find(turn, character), specialty_named(specialty)
    if decree != "roll" and (terms.skill or terms.difficulty):
        raise Refusal("A skill and a difficulty are only for the outcome “roll”.")
    if decree != "undo":
        return carry_out(turn, aim(turn, dossier, chosen, level, when), decree, terms)
    if terms.bribe:
        raise Refusal("Undoing a fix takes no bribe. /referee credits moves money.")
    return _undo(turn, dossier, chosen, level, when, terms)


def carry_out(turn: Turn, target: Target, decree: Decree, terms: Terms) -> Outcome:
    dossier, verdict = target.dossier, _declared(decree)
    check_would_change(turn, target, verdict)
    check_can_pay(dossier, terms.bribe)

    rolled = None
    notices: list[Notice] = []
    if decree == "roll":
        skill = clean_name(terms.skill or "Bribery", "skill")
        rolled = attempt(dossier.character, skill, terms.difficulty, turn.tables, turn.luck.dice())
        if rolled.task.catastrophic(rolled.faces):
            notices = matters.flag(turn, dossier, target.specialty, "bribe")
    told, letter = "", None
    if rolled or terms.bribe or terms.asked:
        turn.pay(dossier, -terms.bribe, f"Bribe: {target}")
        bribe = Bribe(
            target.specialty, target.level, terms.bribe, "rolled" if rolled else "taken", rolled
        )
        turn.record("bribe", dossier, bribe)
        told, letter = rolls.bribe(bribe), tell_owner(dossier, bribe)

    if rolled and not rolled.succeeded:
        turn.note("fix", dossier, f"the attempt to fix {target} failed", terms.reason)
        turn.save(dossier)
        text = lines(f"{bold(dossier.name)}: nothing is fixed.", told)
        return Outcome(render.settled(text), None, letter, notices, settles=True)
    if target.sitting_id is None:
        dossier.waiting_fixes.setdefault(target.specialty, {})[target.level] = verdict
        turn.note("fix", dossier, f"the next {target} test is fixed to {verdict}", terms.reason)
        text = f"The next **{target}** test of {bold(dossier.name)} will {verdict}."
        tells = _tells_of_waiting(turn, target, verdict)
    else:
        text, tells = _override(turn, target, verdict, terms.reason, undone=False)
    turn.save(dossier)
    return _confirmation(turn, target, lines(text, told), tells, terms, letter, notices)


def _declared(decree: Decree) -> Literal["pass", "fail"]:
    return "fail" if decree == "fail" else "pass"


def tell_owner(dossier: Dossier, bribe: Bribe) -> Letter | None:
    text = f"🤫 {bold(dossier.name)}\n{rolls.bribe(bribe)}"
    return Letter(dossier.owner_id, text, "/rces history") if dossier.owner_id else None


def _override(
    turn: Turn, target: Target, verdict: Verdict, reason: str, *, undone: bool
) -> tuple[str, list[str]]:
    dossier, specialty, sitting_id = target.dossier, target.specialty, target.sitting_id
    assert sitting_id is not None
    before = rulings(target.history)[sitting_id]
    sitting = before.sitting
    override = Override(specialty, target.level, sitting_id, verdict, undone, reason)
    record_id = turn.record("fix", dossier, override)
    dossier.standings[specialty] = standing_from([*target.history, (record_id, override)])

    payer = dossier if sitting.payer is None else characters.get(turn.db, sitting.payer)
    owed = sitting.cost(before.verdict) - sitting.cost(verdict)
    if payer and owed:
        turn.pay(payer, owed, f"Fee settled: {target}")
        turn.save(payer)

    tells = []
    if not sitting.offstage and (verdict == "pass") != (sitting.verdict == "pass"):
        heard = "a pass" if sitting.verdict == "pass" else "a failure"
        tells.append(f"The table heard {heard}, and the ratings card now says otherwise.")
    if not undone and verdict != sitting.honest and dossier.owner_id:
        fell = "passed" if sitting.honest == "pass" else "did not pass"
        tells.append(f"The player can see that the dice {fell}.")
    if payer and owed:
        tells.append(
            f"{bold(payer.name)} is {'refunded' if owed > 0 else 'charged'} {money(abs(owed))}."
        )
    rating = turn.centre.rating(dossier, specialty) or "none"
    stands = f"now stands as {rolls.VERDICTS[verdict]}. Their rating: **{rating}**"
    return f"The **{target}** test of {bold(dossier.name)} {stands}.", tells


def _tells_of_waiting(turn: Turn, target: Target, verdict: Verdict) -> list[str]:
    dossier = target.dossier
    offer = turn.centre.offer(dossier, target.specialty, target.level)
    tells = []
    if verdict == "pass" and offer.skill is None and not dossier.undercover:
        tells.append(
            f"Their card has no E in {target.specialty}, so this rating comes from nowhere."
        )
    if dossier.owner_id:
        chance = turn.centre.chance(offer)
        differs = percent(1 - chance if verdict == "pass" else chance)
        other = "fail" if verdict == "pass" else "pass"
        tells.append(f"The player sees the true dice, which will {other} {differs} of the time.")
    return tells


def _undo(
    turn: Turn,
    dossier: Dossier,
    specialty: Specialty,
    level: Level | None,
    when: When,
    terms: Terms,
) -> Outcome:
    waiting = [each for each in dossier.waiting_fixes.get(specialty, {}) if level in (None, each)]
    if when == "next" and waiting:
        target = Target(dossier, specialty, min(waiting, key=height))
        dossier.withdraw_fix(specialty, target.level)
        turn.save(dossier)
        turn.note("fix", dossier, f"the fix on the next {target} test is withdrawn", terms.reason)
        return say(f"The fix on the next **{target}** test of {bold(dossier.name)} is withdrawn.")

    history = records.in_specialty(turn.db, dossier.id, specialty)
    sat = [
        (sitting_id, ruling)
        for sitting_id, ruling in rulings(history).items()
        if level in (None, ruling.sitting.level)
    ]
    # "next" still reaches a waiting fix that the latest test has just used.
    reachable = [each for each in sat[-1:] if each[1].sitting.fixed] if when == "next" else sat
    applied = [each for each in reachable if each[1].fixed]
    if not applied:
        other = "last" if when == "next" else "next"
        raise Refusal(
            f"{dossier.name} has no such {specialty} fix to undo. Did you mean “{other}”?"
        )
    sitting_id, ruling = applied[-1]
    target = Target(dossier, specialty, ruling.sitting.level, sitting_id, history)
    text, tells = _override(turn, target, ruling.sitting.honest, terms.reason, undone=True)
    turn.save(dossier)
    return _confirmation(turn, target, text, tells, terms, None, [])


def _confirmation(
    turn: Turn,
    target: Target,
    text: str,
    tells: list[str],
    terms: Terms,
    letter: Letter | None,
    notices: list[Notice],
) -> Outcome:
    dossier, news, offer = target.dossier, None, None
    if target.sitting_id is not None and dossier.status in KNOWN_TO_ALL:
        if terms.announce:
            news = public.registry_notice(access.card(turn, dossier), target.specialty)
        else:
            offer = dossier, target.specialty, turn.request.id
    elif terms.announce:
        text = lines(text, "No notice was posted, as the table has no record to correct.")
    return Outcome(render.fixed(text, tells, offer), news, letter, notices, settles=True)


def post_notice(turn: Turn, character_id: str, specialty: str, token: str) -> Outcome:
    turn.require_referee()
    dossier = access.by_id(turn, character_id)
    turn.once(token)
    news = public.registry_notice(access.card(turn, dossier), SPECIALTIES[int(specialty)])
    return Outcome(
        render.settled("The notice is posted."), news if dossier.status in KNOWN_TO_ALL else None
    )
