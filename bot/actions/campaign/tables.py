"""House tables: downloading them, trying them out, and putting them in force."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.actions.context import ActionContext
from bot.render.campaign.keeping import AdoptTables
from bot.render.controls import confirm_or_cancel
from bot.render.message import File, Message, Outcome, say
from bot.render.text import bold, clip, count, escaped, lines, small
from bot.store import campaign
from bot.store.entries import Replacement
from rules.career.autopilot import autopilot
from rules.career.engine import live
from rules.career.state import GUARDIAN, new_career
from rules.career.survey import Survey
from rules.tables.loader import TablesError, default_text, load_tables, tables_text

if TYPE_CHECKING:
    from rules.tables.schema import Tables

_TRIAL_CAREERS = 300
_PROBLEMS_SHOWN = 12
_KEEP_THEIRS = "Careers under way keep the tables that they began with."


def download(ctx: ActionContext) -> Outcome:
    ctx.require_referee()
    tables_id = ctx.campaign.tables_id
    toml = campaign.tables_text(ctx.db, tables_id) if tables_id else default_text()
    whose = (
        "your house tables"
        if tables_id
        else "Crewbook's own tables, with stand-ins for the article's"
    )
    text = f"This campaign uses {whose}. Edit the file, and upload it with `/referee tables file:`."
    return Outcome(Message(text, files=[File("tables.toml", toml.encode)]))


def reset(ctx: ActionContext) -> Outcome:
    ctx.require_referee()
    if ctx.campaign.tables_id is None:
        return say("This campaign uses the default tables already.")
    former = download(ctx).reply
    assert former is not None
    ctx.update(tables_id=None)
    ctx.record(None, Replacement("default tables"))
    text = f"The default tables are back. {_KEEP_THEIRS} Here is the file that you had."
    return Outcome(replace(former, text=text))


def _trial(ctx: ActionContext, tables: "Tables", arm: str) -> str:
    options = replace(ctx.settings.career_options(), automatic_enlistment=True)
    dice, survey = ctx.random.dice(), Survey()
    pilot = autopilot(dice, arm=arm)
    for _ in range(_TRIAL_CAREERS):
        survey.add(live(new_career("Trial", GUARDIAN, options), tables, dice, pilot))
    figures = (f"{label}: {escaped(clip(value, 90))}" for label, value in survey.figures().items())
    return lines(bold(arm), *figures)


def propose(ctx: ActionContext, data: bytes) -> Outcome:
    ctx.require_referee()
    try:
        toml = tables_text(data)
        tables = load_tables(toml)
    except TablesError as error:
        shown = [f"- {escaped(clip(problem, 140))}" for problem in error.problems[:_PROBLEMS_SHOWN]]
        whole = File("problems.txt", "\n".join(error.problems).encode)
        heading = f"Nothing has changed. That file has {count(len(error.problems), 'problem')}:"
        return Outcome(Message(lines(heading, *shown), files=[whole]))
    ctx.keep_draft("tables", toml.encode())
    answers = confirm_or_cancel("Use these tables", AdoptTables(), "success")
    method = f"From {_TRIAL_CAREERS} automatic careers an arm, of up to four terms. {_KEEP_THEIRS}"
    trials = (_trial(ctx, tables, arm) for arm in tables.arms)
    return say(lines("### How these tables play", *trials, small(method)), answers)


def in_force(ctx: ActionContext, _: AdoptTables) -> int | None:
    return ctx.campaign.tables_id


def adopt(ctx: ActionContext, _: AdoptTables) -> Outcome:
    ctx.require_referee()
    ctx.update(tables_id=campaign.keep_tables(ctx.db, ctx.draft().decode()))
    ctx.record(None, Replacement("house tables"))
    return say(f"Your tables are in force. {_KEEP_THEIRS}")
