"""Who is in the hiring hall: rolled applicants, who stay for a game week, and planted ones."""

from msgspec.structs import asdict, replace

from bot.actions import registry
from bot.actions.turn import Turn
from bot.store import careers, characters
from bot.store.campaign import Hall
from bot.store.characters import Dossier, Status
from rules.career.state import Options
from rules.clock import WEEK
from rules.npcs import HALL_SIZES, Commission, Npc, fill_hall, make_npc
from rules.refusal import Refusal


def _career_options(turn: Turn) -> Options:
    """Only those who got into the order are of interest, and their ranks are all public."""
    options = turn.settings.career_options()
    ranks = "none" if options.ranks == "alternate" else options.ranks
    return replace(options, automatic_enlistment=True, ranks=ranks)


def roll(turn: Turn, ordered: Commission) -> Npc | None:
    return make_npc(ordered, turn.centre, _career_options(turn), turn.luck.dice())


def save_rolled(turn: Turn, npc: Npc, name: str | None, status: Status) -> Dossier:
    npc.candidate.character.name = name or registry.fresh_name(turn, None)
    dossier = Dossier(**asdict(npc.candidate), id=turn.luck.new_id(), status=status)
    dossier.recommended = True
    registry.admit(turn, dossier, "Mustering out")
    careers.add_history(turn.db, dossier.id, npc.history)
    for sitting in npc.sittings:
        turn.record("hall", dossier, sitting)
    return dossier


def is_current(turn: Turn, hall: Hall) -> bool:
    return hall.starport == turn.campaign.starport and turn.centre.now < hall.drawn_at + WEEK


def current_hall(turn: Turn) -> Hall:
    hall = turn.campaign.hall
    if hall and is_current(turn, hall):
        return hall
    _send_away(turn, room=0)
    week = hall.week + 1 if hall else 0
    for npc in fill_hall(turn.centre, _career_options(turn), turn.luck.dice(), week):
        save_rolled(turn, npc, None, "applicant")
    hall = Hall(turn.centre.now, turn.campaign.starport, week)
    turn.update(hall=hall)
    _send_away(turn, room=HALL_SIZES[hall.starport])
    return hall


def _send_away(turn: Turn, room: int) -> None:
    """Rolled applicants make way for planted ones, so that a head count gives nothing away."""
    present = characters.npcs(turn.db, "applicant")
    rolled = [each for each in present if not each.planted]
    # Those with the fewest ratings go first, which spares the rarer specialties.
    rolled.sort(key=lambda each: len(each.standings))
    for applicant in rolled[: max(len(present) - room, 0)]:
        characters.erase(turn.db, applicant)


def plant(turn: Turn, dossier: Dossier) -> None:
    """With all that a rolled applicant would show, and among a full hall."""
    character = dossier.character
    if not character.alive:
        raise Refusal(f"{dossier.name} is dead, and cannot wait in the hall.")
    if (character.age is None or character.service is None) and (cover := roll(turn, Commission())):
        story = cover.candidate.character
        character.age = character.age or story.age
        if character.service is None:
            character.service, character.rank = story.service, story.rank
    dossier.status, dossier.planted, dossier.recommended = "applicant", True, True
    turn.save(dossier)
    _send_away(turn, room=HALL_SIZES[current_hall(turn).starport])
