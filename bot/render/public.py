"""Everything that the whole table reads. It is given public types only, so it cannot leak."""

from collections.abc import Mapping, Sequence

from bot.message import Button, File, PublicMessage, route
from bot.public import Card, Result, Roster
from bot.render.text import (
    bold,
    count,
    dotted,
    letters,
    lines,
    listed,
    money,
    plain,
    service_name,
    small,
    tally,
    user,
)
from rules.crews import best_ratings, shortfalls
from rules.specialties import CATEGORIES, MEANINGS, SPECIALTIES, Level, Specialty


def career_line(card: Card) -> str:
    return plain(dotted(card.career, tally(card.medals)))


def _owner(card: Card) -> str:
    return user(card.owner_id) if card.owner_id else "NPC"


def _categories(ratings: Mapping[Specialty, Level]) -> str:
    rows = (
        (category, {name: ratings[name] for name in names if name in ratings})
        for category, names in CATEGORIES.items()
    )
    return lines(*(f"{name}: {letters(held)}" for name, held in rows if held)) or "No ratings yet."


def enlistment(name: str, owner_id: int, service: str) -> PublicMessage:
    goal = "make a living in Other" if service == "other" else f"join the {service_name(service)}"
    return PublicMessage(f"📜 {bold(name)} ({user(owner_id)}) sets out to {goal}.")


def career_end(card: Card) -> PublicMessage:
    who = f"{bold(card.name)} ({_owner(card)})"
    if not card.alive:
        return PublicMessage(lines(f"🕯️ {who} died in service.", career_line(card)))
    ratings = f"Ratings: {letters(card.ratings)}" if card.ratings else "No ratings yet."
    return PublicMessage(lines(f"🎖️ {who} has mustered out.", career_line(card), ratings))


def results(name: str, sat: Sequence[Result]) -> PublicMessage:
    def verdict(result: Result) -> tuple[str, str, str]:
        mark, word = ("✅", "passed") if result.passed else ("❌", "failed")
        return mark, word, f"**{result.specialty} {result.level}**"

    if len(sat) > 1:
        rows = (f"{mark} {test} {word}" for mark, word, test in map(verdict, sat))
        return PublicMessage(lines(f"{bold(name)} sat {len(sat)} RCES tests.", *rows))
    mark, word, test = verdict(sat[0])
    meaning = f"Certified for {MEANINGS[sat[0].level]}." if sat[0].passed else ""
    return PublicMessage(lines(f"{mark} {bold(name)} {word} the {test} test.", small(meaning)))


def registry_notice(card: Card, specialty: Specialty) -> PublicMessage:
    level = card.ratings.get(specialty)
    holds = f"**{specialty} {level}**" if level else f"no rating in **{specialty}**"
    return PublicMessage(f"📋 RCES registry notice: the record of {bold(card.name)} shows {holds}.")


def recommendation(sponsor: str | None, applicant: str) -> PublicMessage:
    who = bold(sponsor) if sponsor else "The referee"
    return PublicMessage(f"🤝 {who} recommends {bold(applicant)} to the RCES testing centre.")


def check(name: str, skill: str, *, succeeded: bool) -> PublicMessage:
    mark, word = ("✅", "succeeds") if succeeded else ("❌", "fails")
    return PublicMessage(f"{mark} {bold(name)} {word} at {bold(skill)}.")


def _spoken(ratings: Mapping[Specialty, Level]) -> str:
    return ", ".join(f"{name} {level}" for name, level in ratings.items()) or "no ratings"


def ratings_card(card: Card) -> PublicMessage:
    def draw() -> bytes:
        from bot.drawing.certificate import draw_certificate

        return draw_certificate(card)

    text = lines(
        f"### {plain(card.name)}{'' if card.alive else ' (dead)'}",
        career_line(card),
        _categories(card.ratings),
        small(dotted(_owner(card), card.rules, "A is best, E is lowest")),
    )
    alt = f"RCES crew certificate of {card.name}: {_spoken(card.ratings)}."
    return PublicMessage(text, files=[File("certificate.png", draw, alt)])


def commissioning(ship: str, captain: str) -> PublicMessage:
    return PublicMessage(
        f"🚀 {bold(captain)} takes command of the {bold(ship)}.\n"
        + small("Crew her with `/ship assign` and `/hire`.")
    )


def _job(post: str) -> str:
    is_a_field = post in SPECIALTIES and post not in ("Pilot", "Mechanic", "Machinist")
    return f"{post} specialist" if is_a_field else post


def posting(name: str, ship: str, post: str, wage: int = 0) -> PublicMessage:
    pay = f", at {money(wage)} a month" if wage else ""
    return PublicMessage(f"🧑‍🚀 {bold(name)} signs on to the {bold(ship)} as {_job(post)}{pay}.")


def invitation(card: Card, ship: str, post: str, berth_id: int) -> PublicMessage:
    answers = [
        Button("Sign on", route("berth", berth_id, "yes"), "good"),
        Button("Decline", route("berth", berth_id, "no")),
    ]
    offer = f"The {bold(ship)} offers {bold(card.name)} a berth as {_job(post)}."
    return PublicMessage(f"{offer} What do you say, {_owner(card)}?", [answers])


def declined(name: str, ship: str) -> PublicMessage:
    return PublicMessage(f"{bold(name)} turns down the {bold(ship)}.")


def departure(name: str, ship: str, post: str | None) -> PublicMessage:
    act = f"is no longer {_job(post)} of" if post else "leaves"
    return PublicMessage(f"{bold(name)} {act} the {bold(ship)}.")


def paying_off(ship: str) -> PublicMessage:
    return PublicMessage(f"The crew of the {bold(ship)} is disbanded.")


def _best(crew: Roster) -> dict[Specialty, Level]:
    return best_ratings(hand.card.ratings for hand in crew.crew if hand.card.alive)


def roster(crew: Roster) -> PublicMessage:
    def draw() -> bytes:
        from bot.drawing.roster import draw_roster

        return draw_roster(crew)

    best = _best(crew)
    hands = (
        f"{bold(hand.card.name)}, {listed(hand.posts)}\n"
        + small((letters(hand.card.ratings) or "No ratings") if hand.card.alive else "Dead")
        for hand in crew.crew
    )
    unmet, wages = shortfalls(best, crew.needs), sum(hand.wage for hand in crew.crew)
    gaps = [name for name in SPECIALTIES if name not in best]
    text = lines(
        f"### The {plain(crew.ship)}",
        *hands,
        f"⛔ To lift, she still needs {letters(unmet)}." if unmet else "✅ Cleared to lift.",
        small(f"Nobody is rated in: {', '.join(gaps)}." if gaps else ""),
        small(f"Wages: {money(wages)} a month." if wages else ""),
    )
    alt = f"Roster of the {crew.ship}, {count(len(crew.crew), 'hand')}. Best: {_spoken(best)}."
    return PublicMessage(text, files=[File("roster.png", draw, alt)])


def clearance(crew: Roster, minimum: str | None) -> PublicMessage:
    """`minimum` names a bank's or a patron's; None is the starport's own."""
    best = _best(crew)
    unmet = shortfalls(best, crew.needs)

    def row(specialty: Specialty, level: Level) -> str:
        held = best.get(specialty)
        holders = (h.card for h in crew.crew if h.card.alive and held)
        holder = next((card for card in holders if card.ratings.get(specialty) == held), None)
        aboard = f"{plain(holder.name)} holds {held}" if holder else "nobody aboard is rated"
        return f"{'❌' if specialty in unmet else '✅'} {specialty} **{level}**: {aboard}"

    if minimum is None:
        verdict = "may not lift" if unmet else "is cleared to lift"
    else:
        verdict = f"{'falls short of' if unmet else 'meets'} the minimum for {bold(minimum)}"
    headline = f"{'⛔' if unmet else '🚀'} The {bold(crew.ship)} {verdict}."
    return PublicMessage(lines(headline, *(row(*need) for need in crew.needs.items())))
