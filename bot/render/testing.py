"""The testing centre's private side: refusals, fees, odds, results and history."""

from collections.abc import Mapping, Sequence

from bot.message import Button, Menu, Message, Option, route
from bot.render import rolls
from bot.render.sheet import pager
from bot.render.text import bold, day, dotted, lines, money, paragraphs, percent, plain, small, span
from bot.store.characters import Dossier
from bot.store.records import Approach, Bribe, Check, Logged
from rules.centre import Centre, Obstacle, Offer
from rules.specialties import LEVELS, MINIMUM_SKILL, SPECIALTIES, Level, Specialty
from rules.standing import Ruling

Pick = tuple[Specialty, Level]
_PICKS: list[Pick] = [(specialty, level) for specialty in SPECIALTIES for level in LEVELS[::-1]]
_BRIEFLY: dict[Obstacle, str] = {
    "dead": "dead",
    "held": "already held",
    "barred": "barred",
    "starport": "no centre at this starport",
    "recommendation": "needs a recommendation",
    "credits": "cannot afford it",
}


def pack(picks: Sequence[Pick]) -> str:
    """Any set of tests, short enough for a button."""
    return f"{sum(1 << _PICKS.index(pick) for pick in picks):x}"


def unpack(*packed: str) -> list[Pick]:
    """In card order, and the highest level first."""
    return [pick for bit, pick in enumerate(_PICKS) if any(int(p, 16) >> bit & 1 for p in packed)]


def refusal(centre: Centre, offer: Offer, name: str, payer: Dossier) -> str:
    """Plain text that says what would lift the obstacle."""
    test = f"{offer.specialty} {offer.level}"
    match offer.obstacle:
        case "dead":
            return f"{name} is dead, and cannot sit a test."
        case "held":
            higher = (
                "There is none higher." if offer.level == "A" else "Only a higher level can be sat."
            )
            return f"{name} holds {test} or better already. {higher}"
        case "barred":
            return f"{name} is barred from {offer.specialty} tests until the referee lifts the bar."
        case "skill":
            has = "has no skill in it" if offer.skill is None else f"tests at {offer.skill}"
            return f"{test} needs skill {MINIMUM_SKILL[offer.level]} or more, and {name} {has}."
        case "starport":
            return (
                f"This class {centre.starport} starport has no testing centre. "
                "There is one at every class A, B and C starport."
            )
        case "recommendation":
            return (
                f"{name} needs a recommendation before a first test. "
                "A character with a D or better, or the referee, gives one with /rces recommend."
            )
        case "wait":
            wait = span(offer.ready_at - centre.now)
            return f"{name} failed {test}, and can sit it again in {wait} of game time."
    return (
        f"{test} costs {money(offer.fee)}, and {payer.name} has {money(payer.character.credits)}."
    )


def terms(centre: Centre, offer: Offer, *, blind: bool = False) -> str:
    """One line on a test's chance, fee and wait. A `blind` reader is not told the chance."""
    if offer.obstacle == "skill":
        return f"needs skill {MINIMUM_SKILL[offer.level]}"
    if offer.obstacle in ("dead", "held"):
        return _BRIEFLY[offer.obstacle]
    refund = ", refunded on a pass" if offer.refundable else ""
    return dotted(
        None if blind else f"{percent(centre.chance(offer))} to pass",
        f"{money(offer.fee)}{refund}" if offer.fee else "free",
        f"wait {span(offer.ready_at - centre.now)}" if offer.ready_at > centre.now else None,
        _BRIEFLY.get(offer.obstacle) if offer.obstacle else None,
    )


def asking_to_pay(
    centre: Centre, dossier: Dossier, payer: Dossier, offers: Sequence[Offer], token: int
) -> Message:
    blind, total = payer is not dossier, sum(offer.fee for offer in offers)
    rows = (f"**{o.specialty} {o.level}** · {terms(centre, o, blind=blind)}" for o in offers)
    picks = pack([(offer.specialty, offer.level) for offer in offers])
    answers = [
        Button(
            f"Pay {money(total)} and sit", route("sit", dossier.id, token, total, picks), "good"
        ),
        Button("Not now", route("cancel", token)),
    ]
    purse = f"{plain(payer.name)} has {money(payer.character.credits)}."
    return Message(
        lines(f"### A fee is due for {plain(dossier.name)}", *rows, small(purse)), [answers]
    )


def application(centre: Centre, dossier: Dossier, offers: Sequence[Offer], token: int) -> Message:
    options = [
        Option(f"{o.specialty} {o.level}", pack([(o.specialty, o.level)]), terms(centre, o))
        for o in offers
    ]
    menu = Menu("Pick the tests to sit…", route("apply", dossier.id, token), options, len(options))
    advice = (
        "Pick as many as you like. In each specialty the highest is sat first, "
        "and a lower one only if that fails."
    )
    return Message(f"### Tests open to {plain(dossier.name)}\n{advice}", [menu])


def results(dossier: Dossier, sat: Sequence[Ruling], skipped: Sequence[str]) -> str:
    balance = f"Balance: {money(dossier.character.credits)}"
    paid = any(current.sitting.fee for current in sat)
    return lines(
        f"### {plain(dossier.name)} at the testing centre",
        paragraphs(map(rolls.ruling, sat)),
        *(small(f"Not sat: {plain(why)}") for why in skipped),
        small(balance if paid else ""),
    )


def result_for_captain(dossier: Dossier, captain: Dossier, current: Ruling) -> str:
    sitting = current.sitting
    return lines(
        f"{bold(dossier.name)}: {rolls.headline(current)}",
        small(
            dotted(
                rolls.fee(sitting, current.verdict),
                f"{plain(captain.name)} has {money(captain.character.credits)}",
            )
        ),
    )


def odds(centre: Centre, dossier: Dossier, offers: Mapping[Specialty, Sequence[Offer]]) -> str:
    blocks, exhausted = [], []
    for specialty, levels in offers.items():
        skill = levels[0].skill
        heading = f"**{specialty}**, {'unskilled' if skill is None else f'testing at {skill}'}"
        shown = [o for o in levels if len(offers) == 1 or o.obstacle not in ("held", "skill")]
        if shown:
            blocks.append(lines(heading, *(f"**{o.level}** {terms(centre, o)}" for o in shown)))
        else:
            exhausted.append(specialty)
    if exhausted:
        blocks.append(small(f"Nothing more to sit at this skill: {', '.join(exhausted)}."))
    nothing = "None of their skills counts for an RCES specialty."
    return lines(f"### Chances for {plain(dossier.name)}", paragraphs(blocks) or nothing)


def history_entry(logged: Logged, current: Mapping[int, Ruling]) -> str:
    entry, when = logged.entry, day(logged.at)
    if isinstance(entry, Check):
        return lines(f"**Check** {rolls.attempt(entry.attempt)}", small(when))
    if isinstance(entry, Bribe):
        return lines(rolls.bribe(entry), small(when))
    if isinstance(entry, Approach):
        offer = f"Offered {money(entry.credits)} for **{entry.specialty} {entry.level}**."
        return lines(offer, small(when))
    return rolls.ruling(current[logged.id], when)


def history(dossier: Dossier, entries: Sequence[str], page: int, *, more: bool) -> Message:
    empty = None if entries else "No tests yet. `/rces apply` shows which are open."
    text = lines(f"### The record of {plain(dossier.name)}", paragraphs(entries), empty)
    return Message(text, [pager("history", dossier, page, more=more)])
