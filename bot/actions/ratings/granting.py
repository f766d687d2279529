"""What is given and not sat for: ratings, recommendations and membership."""

from bot.actions import lookup, registry
from bot.actions.context import ActionContext
from bot.render.message import Outcome, say
from bot.render.ratings import public
from bot.render.text import bold, small
from bot.store.dossier import IN_PLAY
from bot.store.entries import Change, Edit, Recommendation
from rules.refusal import Refusal
from rules.specialties import Level, specialty_named
from rules.standing import Grant


def rating(
    ctx: ActionContext, character: str, specialty: str, level: Level | None, reason: str
) -> Outcome:
    ctx.require_referee()
    dossier, chosen = lookup.find(ctx, character), specialty_named(specialty)
    registry.grant(ctx, dossier, Grant(chosen, level, reason))
    holds = f"**{chosen} {level}**" if level else f"no rating in **{chosen}**"
    return say(f"{bold(dossier.name)} now holds {holds}.\n" + small("Nothing was announced."))


def membership(ctx: ActionContext, character: str, member: bool) -> Outcome:
    ctx.require_referee()
    dossier = lookup.find(ctx, character)
    if dossier.member != member:
        ctx.record(dossier, Edit([Change("RCES or RC Navy member", dossier.member, member)]))
        dossier.member = member
    standing = f"{'a' if member else 'not a'} member of the RCES or the RC Navy"
    perks = "Members pay no fees, need no recommendation, and are tested anywhere."
    return say(f"{bold(dossier.name)} is {standing}.\n{small(perks)}")


def recommend(ctx: ActionContext, applicant: str, character: str | None) -> Outcome:
    dossier = lookup.find(ctx, applicant)
    sponsor = None if ctx.is_referee and character is None else lookup.find_own(ctx, character)
    if sponsor is dossier:
        raise Refusal("A recommendation has to come from another character.")
    if sponsor:
        held = set(lookup.card(ctx, sponsor).ratings.values())
        if not sponsor.character.alive or held <= {"E"}:
            raise Refusal(
                f"{sponsor.name} must be alive and hold a D or better to recommend anyone."
            )
    if dossier.recommended:
        raise Refusal(f"{dossier.name} has a recommendation already.")
    dossier.recommended = True
    ctx.record(dossier, Recommendation(by_referee=sponsor is None), other=sponsor)
    message = public.recommendation(sponsor.name if sponsor else None, dossier.name)
    if not dossier.known_to_all or (sponsor and sponsor.status not in IN_PLAY):
        return Outcome(message)
    if sponsor:
        lookup.appear(sponsor)
    return Outcome(public=message)
