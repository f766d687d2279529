"""Sitting rating tests."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.actions import access, matters
from bot.actions.turn import Turn
from bot.message import MOST_OPTIONS, Letter, Message, Notice, Outcome
from bot.public import Result
from bot.render import public
from bot.render import testing as render
from bot.render.testing import Pick
from bot.store import characters
from bot.store.characters import Dossier
from rules.centre import Offer
from rules.refusal import Refusal
from rules.skills import specialty_levels
from rules.specialties import (
    LEVELS,
    Level,
    Specialty,
    height,
    level_named,
    next_above,
    specialty_named,
)
from rules.standing import Ruling

LABEL_GAP = " · "


class _Applicant:
    """A character at the centre, with who pays and who may see the dice."""

    def __init__(self, turn: Turn, dossier: Dossier, *, looking: bool = False) -> None:
        self.turn, self.dossier, self.payer, self.looking = turn, dossier, dossier, looking
        self.offstage = turn.is_referee and dossier.owner_id is None
        if not access.may_see_numbers(turn, dossier):
            self.payer = access.employer(turn, dossier) or access.own(turn, dossier)
        self.blind = self.payer is not dossier

    def offer(self, specialty: Specialty, level: Level) -> Offer:
        purse = self.payer.character.credits
        offer = self.turn.centre.offer(
            self.dossier, specialty, level, purse=purse, blind=self.blind, looking=self.looking
        )
        if not self.offstage:
            return offer
        stands = offer.obstacle in ("dead", "held", "skill")
        return replace(offer, fee=0, obstacle=offer.obstacle if stands else None)

    def next_level(self, specialty: Specialty) -> Level:
        centre = self.turn.centre
        if self.blind:
            return next_above(centre.rating(self.dossier, specialty, public=True))
        return centre.next_level(self.dossier, specialty)

    def why_not(self, offer: Offer) -> str:
        return render.refusal(self.turn.centre, offer, self.dossier.name, self.payer)

    def sit(self, offer: Offer) -> tuple[Ruling, list[Notice]]:
        turn, dossier, payer = self.turn, self.dossier, self.payer
        sitting = turn.centre.sit(dossier, offer, turn.luck.dice(), offstage=self.offstage)
        if self.blind:
            # A captain needs no waiver, and a voided test would show that the skill fell short.
            honest = "fail" if sitting.honest == "void" else sitting.honest
            sitting = replace(sitting, payer=payer.id, honest=honest)
        test = f"{offer.specialty} {offer.level}" + (f" for {dossier.name}" if self.blind else "")
        turn.pay(payer, -sitting.fee, f"Test fee: {test}")
        turn.pay(payer, sitting.fee - sitting.cost(sitting.verdict), f"Fee refunded: {test}")
        turn.record("test", dossier, sitting)
        suspect = sitting.verdict == "fail" and sitting.exam and sitting.exam.catastrophes
        flags = (
            suspect and not self.offstage and matters.flag(turn, dossier, offer.specialty, "test")
        )
        return Ruling(sitting, sitting.verdict, sitting.fixed), flags or []


def test(turn: Turn, specialty: str, level: str | None, character: str | None) -> Outcome:
    applicant = _Applicant(turn, access.find(turn, character))
    chosen = specialty_named(specialty)
    # Some clients send a suggestion's whole label, with the chance, in place of its letter.
    letter, _, label = (level or "").partition(LABEL_GAP)
    wanted = level_named(letter) if level else applicant.next_level(chosen)
    return _sit(applicant, [(chosen, wanted)], agreed=0, openly=not label)


def apply(turn: Turn, character: str | None) -> Outcome:
    applicant = _Applicant(turn, access.find_own(turn, character), looking=True)
    person = applicant.dossier.character
    offers = [
        applicant.offer(specialty, level)
        for specialty in specialty_levels(person.edition, person.skills)
        for level in reversed(LEVELS)
    ]
    open_now = [offer for offer in offers if not offer.obstacle]
    if not open_now:
        nearest = next((o for o in offers if o.obstacle not in ("held", "skill")), None)
        why = applicant.why_not(nearest) if nearest else "Higher ratings need higher skills."
        raise Refusal(f"No test is open to {person.name} now. {why}")

    def depth(offer: Offer) -> int:
        higher = (o for o in open_now if height(o.level) > height(offer.level))
        return sum(o.specialty == offer.specialty for o in higher)

    kept = sorted(open_now, key=depth)[:MOST_OPTIONS]
    shown = [offer for offer in open_now if offer in kept]
    return Outcome(render.application(turn.centre, applicant.dossier, shown, turn.request.id))


def picked(turn: Turn, character_id: str, token: str, *picks: str) -> Outcome:
    return confirm(turn, character_id, token, "0", *picks)


def confirm(turn: Turn, character_id: str, token: str, agreed: str, *picks: str) -> Outcome:
    applicant = _Applicant(turn, access.by_id(turn, character_id))
    turn.once(token)
    return _sit(applicant, render.unpack(*picks), int(agreed), openly=False)


def _sit(applicant: _Applicant, picks: Sequence[Pick], agreed: int, *, openly: bool) -> Outcome:
    turn, dossier, payer = applicant.turn, applicant.dossier, applicant.payer
    offers = [applicant.offer(*pick) for pick in picks]
    possible = [offer for offer in offers if not offer.obstacle]
    if not possible:
        raise Refusal(applicant.why_not(offers[0]))
    if sum(offer.fee for offer in possible) > agreed:
        return Outcome(render.asking_to_pay(turn.centre, dossier, payer, possible, turn.request.id))

    sat: list[Ruling] = []
    notices: list[Notice] = []
    skipped: list[str] = []
    for first_look in offers:
        offer = applicant.offer(first_look.specialty, first_look.level) if sat else first_look
        if not (offer.obstacle or first_look.obstacle):
            ruling, flags = applicant.sit(offer)
            sat.append(ruling)
            notices += flags
        elif offer.obstacle != "held":
            skipped.append(applicant.why_not(offer if offer.obstacle else first_look))
    characters.save_in_place(turn.db, dossier)

    results = [Result(r.sitting.specialty, r.sitting.level, r.verdict == "pass") for r in sat]
    news = public.results(dossier.name, results)
    if applicant.blind:
        turn.save(payer)
        reply = Message(render.result_for_captain(dossier, payer, sat[0]))
        return Outcome(reply, news, notices=notices)
    exact = render.results(dossier, sat, skipped)
    if dossier.owner_id is None:
        return Outcome(Message(exact))
    letter = Letter(dossier.owner_id, exact, "/rces history")
    in_public = openly and access.owns(turn, dossier)
    return Outcome(None if in_public else Message(exact), news, letter, notices)


def suggest_levels(
    turn: Turn, typed: str, specialty: str | None, character: str | None
) -> list[tuple[str, str]]:
    levels = [level for level in LEVELS if typed.strip().upper()[:1] in level]
    try:
        applicant = _Applicant(turn, access.find(turn, character), looking=True)
        offers = [applicant.offer(specialty_named(specialty or ""), level) for level in levels]
    except Refusal:
        return [(level, level) for level in levels]
    return [
        (f"{o.level}{LABEL_GAP}{render.terms(turn.centre, o, blind=applicant.blind)}", o.level)
        for o in offers
    ]
