"""The testing centre's private side: refusals, fees, odds and results."""

from collections.abc import Mapping, Sequence

from bot.render import rolls
from bot.render.controls import MOST_OPTIONS, Control, Option, Picker, confirm_or_cancel
from bot.render.fixes.flags import accusation
from bot.render.message import Message
from bot.render.text import (
    bold,
    count,
    dotted,
    escaped,
    lines,
    money,
    paragraphs,
    percent,
    small,
    span,
)
from bot.store.dossier import Dossier
from rules.centre import Centre, Obstacle, Offer
from rules.specialties import LEVELS, MINIMUM_SKILL, SPECIALTIES, Level, Specialty
from rules.standing import Ruling

Pick = tuple[Specialty, Level]
_PICKS: list[Pick] = [(specialty, level) for specialty in SPECIALTIES for level in LEVELS[::-1]]
_BRIEFLY: dict[Obstacle, str] = {
    "dead": "dead",
    "unconscious": "unconscious",
    "held": "already held",
    "barred": "barred",
    "starport": "no centre at this starport",
    "recommendation": "needs a recommendation",
    "credits": "cannot afford it",
}


class PickTests(Control, frozen=True):
    character_id: int
    values: tuple[str, ...] = ()  # each as `pack` gives it


class PayAndSit(Control, frozen=True):
    character_id: int
    agreed: int
    picks: str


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
        case "dead" | "unconscious":
            return f"{name} is {offer.obstacle}, and cannot sit a test."
        case "held":
            higher = (
                "There is none higher." if offer.level == "A" else "Only a higher level can be sat."
            )
            return f"{name} holds {test} or better already. {higher}"
        case "barred":
            return accusation(name, offer.specialty)
        case "skill":
            has = "has no skill in it" if offer.skill is None else f"tests at {offer.skill}"
            return f"{test} needs skill {MINIMUM_SKILL[offer.level]} or more, and {name} {has}."
        case "starport" if not centre.coalition:
            return "There is no testing centre outside the Coalition."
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
    chance = percent(centre.chance(offer))
    return dotted(
        None if blind else "paid to pass" if offer.bought else f"{chance} to pass",
        f"{money(offer.fee)}{refund}" if offer.fee else "free",
        f"wait {span(offer.ready_at - centre.now)}" if offer.ready_at > centre.now else None,
        _BRIEFLY.get(offer.obstacle) if offer.obstacle else None,
    )


def asking_to_pay(
    centre: Centre, dossier: Dossier, payer: Dossier, offers: Sequence[Offer], most: int
) -> Message:
    """`most` is what the tests cost if every one is sat and failed."""
    blind = payer is not dossier
    rows = (f"**{o.specialty} {o.level}** · {terms(centre, o, blind=blind)}" for o in offers)
    picks = pack([(offer.specialty, offer.level) for offer in offers])
    highest = {offer.specialty: offer.fee for offer in reversed(offers)}
    certain = sum(highest.values()) == sum(offer.fee for offer in offers) == most
    label = f"Pay {money(most)}{'' if certain else ' at most,'} and sit"
    answers = confirm_or_cancel(
        label, PayAndSit(dossier.id, most, picks), "success", cancel="Not now"
    )
    purse = f"{escaped(payer.name)} has {money(payer.character.credits)}."
    if not certain:
        purse += " Only a test that is sat is paid for."
    heading = f"### A fee is due for {escaped(dossier.name)}"
    return Message(lines(heading, *rows, small(purse)), [answers])


def application(centre: Centre, dossier: Dossier, menus: Sequence[Sequence[Offer]]) -> Message:
    """`menus` has up to `MOST_OPTIONS` tests each."""
    pickers = [
        Picker(
            "Or from the lower levels…" if number else "Pick the tests to sit…",
            PickTests(dossier.id),
            [
                Option(f"{o.specialty} {o.level}", pack([(o.specialty, o.level)]), terms(centre, o))
                for o in offers
            ],
        )
        for number, offers in enumerate(menus)
    ]
    advice = (
        "Pick as many as you like. In each specialty the highest is sat first, "
        "and a lower one only if that fails."
    )
    more = f"A menu holds {MOST_OPTIONS} tests, so there are more below." if menus[1:] else ""
    heading = f"### Tests open to {escaped(dossier.name)}"
    return Message(lines(heading, advice, small(more)), pickers)


def _next_try(centre: Centre, retry: Offer) -> str | None:
    if retry.obstacle == "held":
        return None
    when = f"in {span(retry.ready_at - centre.now)}" if retry.ready_at > centre.now else "at once"
    refund = ", refunded on a pass" if retry.refundable else ""
    return f"Next try: {when}, {f'for {money(retry.fee)}{refund}' if retry.fee else 'free'}"


def _took(centre: Centre, current: Ruling) -> str | None:
    hours = getattr(centre.tables.time.test_hours, current.sitting.level, 0)
    return f"Took {count(hours, 'hour')}" if hours else None


def results(
    centre: Centre, dossier: Dossier, sat: Sequence[tuple[Ruling, Offer]], skipped: Sequence[str]
) -> str:
    """Each test comes with the terms on which it could be sat again."""
    balance = f"Balance: {money(dossier.character.credits)}"
    paid = any(current.sitting.fee for current, _ in sat)
    accused = dict.fromkeys(retry.specialty for _, retry in sat if retry.obstacle == "barred")
    return lines(
        f"### {escaped(dossier.name)} at the testing centre",
        paragraphs(
            rolls.ruling(current, _took(centre, current), _next_try(centre, retry))
            for current, retry in sat
        ),
        *(f"🚩 {escaped(accusation(dossier.name, specialty))}" for specialty in accused),
        *(small(f"Not sat: {escaped(why)}") for why in skipped),
        small(balance if paid else ""),
    )


def result_for_captain(
    centre: Centre, dossier: Dossier, captain: Dossier, current: Ruling, retry: Offer
) -> str:
    purse = f"{escaped(captain.name)} has {money(captain.character.credits)}"
    return lines(
        f"{bold(dossier.name)}: {rolls.headline(current)}",
        small(
            dotted(
                rolls.fee(current.sitting, current.verdict),
                _took(centre, current),
                _next_try(centre, retry),
                purse,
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
    hurt = any(dossier.character.damage + dossier.character.enhancement)
    nothing = "None of their skills counts for an RCES specialty."
    return lines(
        f"### Chances for {escaped(dossier.name)}",
        small("At their current scores, and not their full ones." * hurt),
        paragraphs(blocks) or nothing,
    )
