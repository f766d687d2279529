"""Playing a career, a click at a time."""

from msgspec.structs import replace

from bot.actions import lookup, registry
from bot.actions.context import ActionContext
from bot.render.careers import public
from bot.render.careers import screen as render
from bot.render.careers.screen import Abandon, AutoPlay, CareerControl, Choose, Reach, Resume
from bot.render.careers.story import story
from bot.render.characters import sheet
from bot.render.message import Outcome, say
from bot.render.navigation import ShowStory, sheet_tabs
from bot.render.text import bold, lines
from bot.store import campaign, careers
from bot.store.careers import Progress, Underway
from bot.store.documents import as_doc
from bot.store.entries import Milestone, Snapshot
from rules.career.autopilot import autopilot
from rules.career.engine import Question, Replay
from rules.career.events import Event
from rules.career.life import TURNING_POINTS, Chooser, Life
from rules.career.state import GUARDIAN, Career, ServiceName, new_career
from rules.character import clean_name
from rules.refusal import Refusal
from rules.tables.loader import default_text


def enlist(
    ctx: ActionContext, name: str | None, service: ServiceName | None, auto: bool, undercover: bool
) -> Outcome:
    if underway := careers.of(ctx.db, ctx.user_id):
        if not auto:
            return _resume(ctx, underway, "Picking up your unfinished career.")
        _check_same_career(ctx, underway, name, service, undercover)
        return _play(ctx, underway, "career")

    registry.check_edition(ctx, "classic")
    registry.check_room(ctx, ctx.user_id)
    name = registry.fresh_name(ctx, ctx.user_id) if name is None else clean_name(name)
    registry.check_name_is_free(ctx, name, ctx.user_id)
    career = new_career(name, service or GUARDIAN, ctx.settings.career_options())
    dossier = registry.new_dossier(ctx, career.character, ctx.user_id)
    dossier.status, dossier.undercover, dossier.rolled_here = "enlisting", undercover, True
    registry.admit(ctx, dossier)
    ctx.record(dossier, Milestone("enlisted"))

    tables_id = ctx.campaign.tables_id or campaign.keep_tables(ctx.db, default_text())
    underway = Underway(ctx.user_id, dossier.id, tables_id, Progress(career, ctx.random.seed()))
    outcome = _play(ctx, underway, "career" if auto else None)
    if undercover:
        return outcome
    began = public.enlistment(name, ctx.user_id, career.wanted)
    ended = outcome.public.text if outcome.public else None
    return replace(outcome, public=replace(began, text=lines(began.text, ended)))


def _check_same_career(
    ctx: ActionContext,
    underway: Underway,
    name: str | None,
    service: ServiceName | None,
    undercover: bool,
) -> None:
    """`auto` cannot be taken back, so options for a new character must not finish this one."""
    career = underway.progress.career
    if (
        (name is not None and clean_name(name) != career.character.name)
        or service not in (None, career.wanted)
        or (undercover and not lookup.by_id(ctx, underway.character_id).undercover)
    ):
        raise Refusal(
            f"{career.character.name} is still in a career. "
            "Use /enlist alone to finish or abandon it."
        )


def _mine(ctx: ActionContext, character_id: int) -> Underway:
    underway = careers.of(ctx.db, ctx.user_id)
    if underway is None or underway.character_id != character_id:
        raise Refusal("That career is over, or is not yours. /enlist starts or resumes your own.")
    return underway


def step(ctx: ActionContext, control: CareerControl) -> int | None:
    """Every click moves it on, and so puts the screen before out of date."""
    return careers.step(ctx.db, control.character_id)


def out_of_date(ctx: ActionContext, control: CareerControl) -> Outcome:
    underway = _mine(ctx, control.character_id)
    return _resume(ctx, underway, "That click was out of date, and changed nothing.")


def choose(ctx: ActionContext, control: Choose) -> Outcome:
    underway = _mine(ctx, control.character_id)
    underway.progress.answers.append(control.answer)
    return _play(ctx, underway, None)


def auto_play(ctx: ActionContext, control: AutoPlay) -> Outcome:
    return _play(ctx, _mine(ctx, control.character_id), control.reach)


def resume(ctx: ActionContext, control: Resume) -> Outcome:
    return _resume(ctx, _mine(ctx, control.character_id), "")


def abandon(ctx: ActionContext, control: Abandon) -> Outcome:
    underway = _mine(ctx, control.character_id)
    name = underway.progress.career.character.name
    if not control.sure:
        return Outcome(render.abandoning(name, control.character_id))
    give_up(ctx, underway)
    return say(f"The career of {bold(name)} is abandoned. `/enlist` begins another.")


def story_page(ctx: ActionContext, asked: ShowStory) -> Outcome:
    dossier = lookup.own_by_id(ctx, asked.character_id)
    return Outcome(render.story_page(dossier.name, careers.history(ctx.db, dossier.id), asked))


def give_up(ctx: ActionContext, underway: Underway) -> None:
    life, _ = _replay(ctx, underway)
    dossier = lookup.by_id(ctx, underway.character_id)
    dossier.status = "deleted"
    careers.add_history(ctx.db, dossier.id, life.history)
    careers.end(ctx.db, underway.owner_id)
    reached = replace(Snapshot.of(life.character), age=life.career.age)
    ctx.record(dossier, Milestone("abandoned", reached))


def _replay(ctx: ActionContext, underway: Underway) -> tuple[Life, Question | None]:
    progress, tables = underway.progress, campaign.tables(ctx.db, underway.tables_id)
    return Replay(progress.answers).play(progress.career, tables, progress.seed)


def _resume(ctx: ActionContext, underway: Underway, remark: str) -> Outcome:
    life, question = _replay(ctx, underway)
    if question is None:  # a newer engine no longer asks what the stage had stopped at
        return _play(ctx, _mine(ctx, underway.character_id), None)
    told = life.history or careers.latest_history(ctx.db, underway.character_id)
    return Outcome(render.screen(life, question, told, underway.character_id, remark))


def _deputy(pilot: Chooser, reach: Reach | None, career: Career, until: int) -> Chooser:
    """For a term, it stops at age `until` and leaves to the player what ends a career."""
    if reach == "career":
        return pilot
    if reach is None or career.age >= until:
        return {}
    return {topic: choose for topic, choose in pilot.items() if topic not in TURNING_POINTS}


def _play(ctx: ActionContext, underway: Underway, reach: Reach | None) -> Outcome:
    """Plays on to the next question that is the player's, or to the end."""
    progress, tables = underway.progress, campaign.tables(ctx.db, underway.tables_id)
    career, seed, answers = progress.career, progress.seed, progress.answers
    pilot = autopilot(ctx.random.dice()) if reach else {}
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
            careers.add_history(ctx.db, underway.character_id, finished)
            return _finish(ctx, underway, life, finished)
        seed, answers = ctx.random.seed(), []

    careers.add_history(ctx.db, underway.character_id, finished)
    progress = Progress(careers.decode_career(at_start), seed, answers, progress.step + 1)
    underway = underway._replace(progress=progress)
    careers.save(ctx.db, underway)
    return Outcome(render.screen(life, question, finished + life.history, underway.character_id))


def _finish(ctx: ActionContext, underway: Underway, life: Life, told: list[Event]) -> Outcome:
    dossier, character = lookup.by_id(ctx, underway.character_id), life.character
    earned, character.credits = character.credits, 0
    dossier.character, dossier.status = character, "player"
    dossier.rank_is_secret = (
        life.career.options.ranks == "alternate" and character.service == GUARDIAN
    )
    ctx.pay(dossier, earned, "Mustering out")
    careers.end(ctx.db, underway.owner_id)
    if character.alive:
        ctx.characters.activate(dossier)
    ctx.record(
        dossier, Milestone("mustered out" if character.alive else "died", Snapshot.of(character))
    )

    page = sheet.dossier_sheet(dossier, ctx.centre.ratings(dossier))
    whole = lines(page, *story(careers.history(ctx.db, dossier.id)))
    ctx.tell_owner(dossier, whole, "/character sheet")
    return Outcome(
        render.ending(page, told, sheet_tabs(dossier.id, has_story=True), alive=character.alive),
        None if dossier.undercover else public.career_end(lookup.card(ctx, dossier)),
    )
