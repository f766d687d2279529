"""What the table hears of a fix: only a rating, and only if the referee asks."""

from bot.render.cards import Card
from bot.render.message import PublicMessage
from bot.render.text import bold
from rules.specialties import Specialty


def registry_notice(card: Card, specialty: Specialty) -> PublicMessage:
    level = card.ratings.get(specialty)
    holds = f"**{specialty} {level}**" if level else f"no rating in **{specialty}**"
    return PublicMessage(f"📋 RCES registry notice: the record of {bold(card.name)} shows {holds}.")
