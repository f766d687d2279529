"""Playing a career, a click at a time."""

from typing import Literal

from msgspec.structs import replace

from bot.actions import access, registry
from bot.actions.turn import Turn
from bot.message import Letter, Outcome, say
from bot.render import career as render
from bot.render import public, sheet
from bot.render.story import story
from bot.render.text import bold, lines
from bot.store import campaign, careers, characters
from bot.store.campaign import as_doc
from bot.store.careers import Progress, Underway
from rules.career.autopilot import autopilot
from rules.career.engine import Question, Replay
from rules.career.events import Event
from rules.career.life import TURNING_POINTS, Chooser, Life
from rules.career.state import GUARDIAN, Career, ServiceName, new_career
from rules.character import clean_name
from rules.refusal import Refusal
from rules.tables.loader import default_text

Reach = Literal["term", "career"]


def enlist(
    turn: Turn, name: str | None, service: ServiceName | None, auto: bool, undercover: bool
) -> Outcome:
    if underway := careers.of(turn.db, turn.user_id):
        if not auto:
            return _resume(turn, underway, "Picking up your unfinished career.")
        _check_same_career(turn, underway, name, service, undercover)
        return _play(turn, underway, "career")

    registry.check_edition(turn, "classic")
    registry.check_room(turn, turn.user_id)
    name = registry.fresh_name(turn, turn.user_id) if name is None else clean_name(name)
    registry.check_name_is_free(turn, name, turn.user_id)
    career = new_career(name, service or GUARDIAN, turn.settings.career_options())
    dossier = registry.new_dossier(turn, career.character, turn.user_id)
    dossier.status, dossier.undercover, dossier.rolled_here = "enlisting", undercover, True
    registry.admit(turn, dossier)
    turn.note("character", dossier, f"began a career: {career.wanted}")

    tables_id = turn.campaign.tables_id or campaign.keep_tables(turn.db, default_text())
    underway = Underway(turn.user_id, dossier.id, tables_id, Progress(career, turn.luck.seed()))
    outcome = _play(turn, underway, "career" if auto else None)
    if undercover:
        return outcome
    began = public.enlistment(name, turn.user_id, career.wanted)
    ended = outcome.public.text if outcome.public else None
    return replace(outcome, public=replace(began, text=lines(began.text, ended)))


def _check_same_career(
    turn: Turn, underway: Underway, name: str | None, service: ServiceName | None, undercover: bool
) -> None:
    """`auto` cannot be taken back, so options for a new character must not finish this one."""
    career = underway.progress.career
    if (
        (name is not None and clean_name(name) != career.character.name)
        or service not in (None, career.wanted)
        or (undercover and not access.by_id(turn, underway.character_id).undercover)
    ):
        raise Refusal(
            f"{career.character.name} is still in a career. "
            "Use /enlist alone to finish or abandon it."
        )


def _mine(turn: Turn, character_id: str) -> Underway:
    underway = careers.of(turn.db, turn.user_id)
    if underway is None or underway.character_id != int(character_id):
        raise Refusal("That career is over, or is not yours. /enlist starts or resumes your own.")
    return underway


def _stale(turn: Turn, underway: Underway, step: str) -> Outcome | None:
    if int(step) == underway.progress.step:
        return None
    return _resume(turn, underway, "That click was out of date, and changed nothing.")


def answer(turn: Turn, character_id: str, step: str, *parts: str) -> Outcome:
    underway = _mine(turn, character_id)
    if stale := _stale(turn, underway, step):
        return stale
    underway.progress.answers.append(":".join(parts))
    return _play(turn, underway, None)


def pick(turn: Turn, character_id: str, step: str, _menu: str, value: str) -> Outcome:
    return answer(turn, character_id, step, value)


def hand_over(turn: Turn, character_id: str, step: str, reach: Reach) -> Outcome:
    underway = _mine(turn, character_id)
    return _stale(turn, underway, step) or _play(turn, underway, reach)


def resume(turn: Turn, character_id: str, _step: str) -> Outcome:
    return _resume(turn, _mine(turn, character_id), "")


def abandon(turn: Turn, character_id: str, step: str, sure: str = "") -> Outcome:
    underway = _mine(turn, character_id)
    name = underway.progress.career.character.name
    if not sure:
        return Outcome(render.abandoning(name, f"{character_id}:{step}"))
    give_up(turn, underway)
    return say(f"The career of {bold(name)} is abandoned. `/enlist` begins another.")


def give_up(turn: Turn, underway: Underway) -> None:
    life, _ = _replay(turn, underway)
    dossier = access.by_id(turn, underway.character_id)
    dossier.status = "deleted"
    turn.save(dossier)
    careers.add_history(turn.db, dossier.id, life.history)
    careers.end(turn.db, underway.owner_id)
    state = f"abandoned a career at age {life.career.age}: {sheet.summary(life.character)}"
    turn.note("character", dossier, state)


def _replay(turn: Turn, underway: Underway) -> tuple[Life, Question | None]:
    progress, tables = underway.progress, campaign.tables(turn.db, underway.tables_id)
    return Replay(progress.answers).play(progress.career, tables, progress.seed)


def _key(underway: Underway) -> str:
    return f"{underway.character_id}:{underway.progress.step}"


def _resume(turn: Turn, underway: Underway, remark: str) -> Outcome:
    life, question = _replay(turn, underway)
    if question is None:  # a newer engine no longer asks what the stage had stopped at
        return _play(turn, _mine(turn, str(underway.character_id)), None)
    told = life.history or careers.latest_history(turn.db, underway.character_id)
    return Outcome(render.screen(life, question, told, _key(underway), remark))


def _deputy(pilot: Chooser, reach: Reach | None, career: Career, until: int) -> Chooser:
    """For a term, it stops at age `until` and leaves to the player what ends a career."""
    if reach == "career":
        return pilot
    if reach is None or career.age >= until:
        return {}
    return {topic: choose for topic, choose in pilot.items() if topic not in TURNING_POINTS}


def _play(turn: Turn, underway: Underway, reach: Reach | None) -> Outcome:
    """Plays on to the next question that is the player's, or to the end."""
    progress, tables = underway.progress, campaign.tables(turn.db, underway.tables_id)
    career, seed, answers = progress.career, progress.seed, progress.answers
    pilot = autopilot(turn.luck.dice()) if reach else {}
    until = career.age + career.years_left_in_term
    finished: list[Event] = []
    while True:
        at_start = as_doc(career)
        deputy = _deputy(pilot, reach, career, until)
        life, question = Replay(answers, deputy).play(career, tables, seed)
        if question:
            break
        finished += life.history
        if career.stage == "done":
            careers.add_history(turn.db, underway.character_id, finished)
            return _finish(turn, underway, life, finished)
        seed, answers = turn.luck.seed(), []

    careers.add_history(turn.db, underway.character_id, finished)
    progress = Progress(careers.decode_career(at_start), seed, answers, progress.step + 1)
    underway = underway._replace(progress=progress)
    careers.save(turn.db, underway)
    return Outcome(render.screen(life, question, finished + life.history, _key(underway)))


def _finish(turn: Turn, underway: Underway, life: Life, told: list[Event]) -> Outcome:
    dossier, character = access.by_id(turn, underway.character_id), life.character
    earned, character.credits = character.credits, 0
    dossier.character, dossier.status = character, "player"
    dossier.rank_is_secret = (
        life.career.options.ranks == "alternate" and character.service == GUARDIAN
    )
    turn.pay(dossier, earned, "Mustering out")
    turn.save(dossier)
    careers.end(turn.db, underway.owner_id)
    if character.alive:
        characters.activate(turn.db, dossier)
    ending = "finished a career" if character.alive else "died in a career"
    turn.note("character", dossier, f"{ending}: {sheet.summary(character)}")

    page = sheet.dossier_sheet(dossier, turn.centre.ratings(dossier))
    whole = lines(page, *story(careers.history(turn.db, dossier.id)))
    return Outcome(
        render.ending(page, told, sheet.tabs(dossier, has_story=True), alive=character.alive),
        None if dossier.undercover else public.career_end(access.card(turn, dossier)),
        Letter(turn.user_id, whole, "/character sheet"),
    )
