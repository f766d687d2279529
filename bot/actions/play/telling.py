"""Who hears of something done in play."""

from bot.actions import lookup
from bot.actions.context import ActionContext
from bot.render.message import Message, Outcome, PublicMessage
from bot.store.dossier import IN_PLAY, Dossier


def tell_table(
    ctx: ActionContext,
    dossier: Dossier,
    reply: Message,
    news: PublicMessage,
    *,
    secret_options: bool,
) -> Outcome:
    """Never of an NPC whom only the referee knows.

    The command's own answer costs no request, but shows the table its options.
    """
    if dossier.status not in IN_PLAY:
        return Outcome(reply)
    lookup.appear(dossier)
    aside = secret_options or ctx.request.channel_id == ctx.settings.channel
    return Outcome(reply, news, public_as="post" if aside else "answer")


def tell_referee(ctx: ActionContext, text: str) -> None:
    """Of what they must know to carry the scene on, unless they are the one who did it."""
    if not ctx.is_referee:
        ctx.tell_referee(Message(text), urgent=True)
