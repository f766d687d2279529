"""The referee's screen."""

from bot.actions.context import ActionContext
from bot.render.message import Outcome
from bot.render.play import party as render
from bot.render.play.party import PAGE, ShowParty


def show(ctx: ActionContext, asked: ShowParty) -> Outcome:
    ctx.require_referee()
    found = ctx.characters.party(PAGE + 1, asked.page * PAGE)
    members = [(dossier, ctx.psion(dossier)) for dossier in found[:PAGE]]
    return Outcome(render.party(asked, members, more=len(found) > PAGE))
