"""House tables: downloading them, trying them out, and putting them in force."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.actions.turn import Turn
from bot.message import Button, File, Message, Outcome, route, say
from bot.render.text import bold, clip, count, lines, plain, small
from bot.store import campaign, pending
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


def download(turn: Turn) -> Outcome:
    turn.require_referee()
    tables_id = turn.campaign.tables_id
    toml = campaign.tables_text(turn.db, tables_id) if tables_id else default_text()
    whose = (
        "your house tables"
        if tables_id
        else "Crewbook's own tables, with stand-ins for the article's"
    )
    text = f"This server uses {whose}. Edit the file, and upload it with `/referee tables file:`."
    return Outcome(Message(text, files=[File("tables.toml", toml.encode)]))


def reset(turn: Turn) -> Outcome:
    turn.require_referee()
    if turn.campaign.tables_id is None:
        return say("This server uses the default tables already.")
    former = download(turn).reply
    assert former is not None
    turn.update(tables_id=None)
    turn.note("setting", None, "tables: back to the defaults")
    text = f"The default tables are back. {_KEEP_THEIRS} Here is the file that you had."
    return Outcome(replace(former, text=text))


def _trial(turn: Turn, tables: "Tables", arm: str) -> str:
    options = replace(turn.settings.career_options(), automatic_enlistment=True)
    dice, survey = turn.luck.dice(), Survey()
    pilot = autopilot(dice, arm=arm)
    for _ in range(_TRIAL_CAREERS):
        survey.add(live(new_career("Trial", GUARDIAN, options), tables, dice, pilot))
    figures = (f"{label}: {plain(clip(value, 90))}" for label, value in survey.figures().items())
    return lines(bold(arm), *figures)


def propose(turn: Turn, data: bytes) -> Outcome:
    turn.require_referee()
    try:
        toml = tables_text(data)
        tables = load_tables(toml)
    except TablesError as error:
        shown = [f"- {plain(clip(problem, 140))}" for problem in error.problems[:_PROBLEMS_SHOWN]]
        whole = File("problems.txt", "\n".join(error.problems).encode)
        heading = f"Nothing has changed. That file has {count(len(error.problems), 'problem')}:"
        return Outcome(Message(lines(heading, *shown), files=[whole]))
    token = turn.request.id
    pending.keep_draft(turn.db, token, turn.user_id, "tables", toml.encode())
    answers = [
        Button("Use these tables", route("tables", token), "good"),
        Button("Cancel", route("discard", token)),
    ]
    method = f"From {_TRIAL_CAREERS} automatic careers an arm, of up to four terms. {_KEEP_THEIRS}"
    trials = (_trial(turn, tables, arm) for arm in tables.arms)
    return say(lines("### How these tables play", *trials, small(method)), answers)


def adopt(turn: Turn, token: str) -> Outcome:
    turn.require_referee()
    turn.update(tables_id=campaign.keep_tables(turn.db, turn.take_draft(token).decode()))
    turn.note("setting", None, "tables: house tables put in force")
    return say(f"Your tables are in force. {_KEEP_THEIRS}")
