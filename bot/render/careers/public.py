"""What the table hears of a career."""

from bot.render.cards import Card, career_line, owner_of
from bot.render.message import PublicMessage
from bot.render.text import bold, letters, lines, service_name, user


def enlistment(name: str, owner_id: int, service: str) -> PublicMessage:
    goal = "make a living in Other" if service == "other" else f"join the {service_name(service)}"
    return PublicMessage(f"📜 {bold(name)} ({user(owner_id)}) sets out to {goal}.")


def career_end(card: Card) -> PublicMessage:
    who = f"{bold(card.name)} ({owner_of(card)})"
    if not card.alive:
        return PublicMessage(lines(f"🕯️ {who} died in service.", career_line(card)))
    ratings = f"Ratings: {letters(card.ratings)}" if card.ratings else "No ratings yet."
    return PublicMessage(lines(f"🎖️ {who} has mustered out.", career_line(card), ratings))
