"""Which test a fix or a bribe is for, and whether it could be made."""

from msgspec import Struct

from bot.actions.turn import Turn
from bot.render.text import money
from bot.store import records
from bot.store.characters import Dossier
from bot.store.records import When
from rules.refusal import Refusal
from rules.specialties import Level, Specialty
from rules.standing import History, Verdict, rulings


class Target(Struct, frozen=True):
    """The test that a fix is for. With no `sitting_id`, it has yet to be sat."""

    dossier: Dossier
    specialty: Specialty
    level: Level
    sitting_id: int | None = None
    history: History = []  # the character's records in the specialty, for a test already sat

    def __str__(self) -> str:
        return f"{self.specialty} {self.level}"


def aim(
    turn: Turn, dossier: Dossier, specialty: Specialty, level: Level | None, when: When
) -> Target:
    if when == "last":
        history = records.in_specialty(turn.db, dossier.id, specialty)
        for sitting_id, ruling in reversed(rulings(history).items()):
            if level in (None, ruling.sitting.level):
                return Target(dossier, specialty, ruling.sitting.level, sitting_id, history)
        test = f"{specialty} {level}" if level else specialty
        raise Refusal(f"{dossier.name} has not sat a {test} test, so there is no last one to fix.")
    if level is None:
        level = turn.centre.next_level(dossier, specialty)
        level = "D" if level == "E" else level
    return Target(dossier, specialty, level)


def check_would_change(turn: Turn, target: Target, verdict: Verdict) -> None:
    dossier = target.dossier
    if target.sitting_id is not None:
        if rulings(target.history)[target.sitting_id].verdict == verdict:
            raise Refusal(f"That {target} test of {dossier.name} stands as a {verdict} already.")
        return
    obstacle = turn.centre.offer(dossier, target.specialty, target.level).obstacle
    if obstacle in ("dead", "held"):
        why = "is dead" if obstacle == "dead" else f"holds {target} or better"
        raise Refusal(f"{dossier.name} {why}, so there will be no such test to fix.")


def check_can_pay(dossier: Dossier, bribe: int) -> None:
    if bribe > max(dossier.character.credits, 0):
        has = money(dossier.character.credits)
        raise Refusal(f"{dossier.name} has {has}, and cannot pay a bribe of {money(bribe)}.")
