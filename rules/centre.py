"""The testing centre: who may sit what, at what price, and what a sitting comes to."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Literal, get_args

from msgspec import Struct

from rules import exam
from rules.character import Character
from rules.clock import HOUR
from rules.dice import Dice
from rules.play import wounds
from rules.skills import specialty_levels, specialty_match
from rules.specialties import (
    CHARACTERISTIC,
    FEES,
    LEVELS,
    MINIMUM_SKILL,
    SPECIALTIES,
    Level,
    Specialty,
    height,
    next_above,
)
from rules.standing import Sitting, Standing, Verdict
from rules.tasks import Task, improvising, rating_task, score_part

if TYPE_CHECKING:
    from rules.tables.schema import Tables

Policy = Literal["current", "mid", "early"]
Starport = Literal["A", "B", "C", "D", "E", "X"]
Obstacle = Literal[
    "dead", "held", "unconscious", "barred", "starport", "skill", "recommendation", "wait",
    "credits",
]  # fmt: skip
WaitingFix = Literal["pass", "fail", "bought"]  # the last is a pass that its player knows of
STARPORTS: tuple[Starport, ...] = get_args(Starport)
RETRY_WAIT = 72 * HOUR
HAS_CENTRE = ("A", "B", "C")
_UNTRIED = Standing()


class Candidate(Struct, omit_defaults=True):
    """A character, with what the centre has on file."""

    character: Character
    standings: dict[Specialty, Standing] = {}
    member: bool = False  # of the RCES or the RC Navy
    recommended: bool = False
    undercover: bool = False
    bars: list[Specialty] = []
    waiting_fixes: dict[Specialty, dict[Level, WaitingFix]] = {}
    kept_es: list[Specialty] = []  # held automatically before Mid 1201 came into force

    def standing(self, specialty: Specialty) -> Standing:
        return self.standings.get(specialty, _UNTRIED)

    def waiting_fix(self, specialty: Specialty, level: Level) -> WaitingFix | None:
        return self.waiting_fixes.get(specialty, {}).get(level)

    def testable(self) -> list[Specialty]:
        """The specialties that they have a skill in, or have bought a pass in."""
        skilled = specialty_levels(self.character.edition, self.character.skills)
        bought = [name for name, fixes in self.waiting_fixes.items() if "bought" in fixes.values()]
        return [name for name in SPECIALTIES if name in skilled or name in bought]

    def withdraw_fix(self, specialty: Specialty, level: Level) -> None:
        del self.waiting_fixes[specialty][level]
        if not self.waiting_fixes[specialty]:
            del self.waiting_fixes[specialty]


class Offer(Struct, frozen=True):
    """The terms on which one test could be sat now."""

    specialty: Specialty
    level: Level
    skill: int | None
    task: Task | None
    fee: int
    refundable: bool
    obstacle: Obstacle | None
    ready_at: int  # game time
    bought: bool = False

    @property
    def qualified(self) -> bool:
        return self.skill is not None and self.skill >= MINIMUM_SKILL[self.level]


class Centre(Struct, frozen=True):
    tables: "Tables"
    now: int = 0
    policy: Policy = "current"
    starport: Starport = "A"
    recommendations: bool = False
    length: exam.Length = 10
    bonuses: bool = False
    coalition: bool = True  # whether the starport is within it

    @property
    def is_open(self) -> bool:
        return self.coalition and self.starport in HAS_CENTRE

    def _automatic_es(self, candidate: Candidate, *, public: bool) -> Collection[Specialty]:
        if public and candidate.undercover:
            return ()
        if self.policy == "mid":
            return candidate.kept_es
        return specialty_levels(candidate.character.edition, candidate.character.skills)

    def rating(
        self, candidate: Candidate, specialty: Specialty, *, public: bool = False
    ) -> Level | None:
        """In public, an undercover character has no automatic E."""
        automatic = specialty in self._automatic_es(candidate, public=public)
        return candidate.standing(specialty).level(automatic_e=automatic)

    def ratings(self, candidate: Candidate, *, public: bool = False) -> dict[Specialty, Level]:
        """All of them, in card order."""
        automatic, standings = self._automatic_es(candidate, public=public), candidate.standings
        return {
            name: level
            for name in SPECIALTIES
            if (name in automatic or name in standings)
            and (level := candidate.standing(name).level(automatic_e=name in automatic))
        }

    def next_level(self, candidate: Candidate, specialty: Specialty) -> Level:
        """The next above the one held or, where the skill falls short, a pass that is fixed."""
        level = next_above(self.rating(candidate, specialty))
        fixes = candidate.waiting_fixes.get(specialty)
        if fixes and self.offer(candidate, specialty, level).obstacle == "skill":
            for higher in LEVELS[height(level) :]:
                if fixes.get(higher) == "bought":
                    return higher
            # Someone unskilled cannot sit the E that comes first.
            if level == "E" and self.offer(candidate, specialty, "D").obstacle is None:
                return "D"
        return level

    def offer(
        self,
        candidate: Candidate,
        specialty: Specialty,
        level: Level,
        *,
        purse: int | None = None,
        blind: bool = False,
        looking: bool = False,
    ) -> Offer:
        """`purse` is another payer's credits. A `blind` offer does not depend on the skill.

        A fixed pass waives the skill minimum. One that the player did not ask for must not show,
        so it waives nothing for someone who is only `looking`, or whom something else would stop.
        """
        character, standing = candidate.character, candidate.standing(specialty)
        skill = specialty_levels(character.edition, character.skills).get(specialty)
        score = character.current(CHARACTERISTIC[specialty])
        knack = improvising(character) if skill is None else 0
        task = rating_task(self.tables, character.edition, level, skill, score, knack)

        current = self.policy == "current"
        pays = self.policy == "mid" or (current and level in standing.tried)
        fee = FEES[level] if pays and not candidate.member else 0
        failed_at = standing.failed_at.get(level) if current else None
        ready_at = self.now if failed_at is None else failed_at + RETRY_WAIT

        obstacle: Obstacle | None = None
        fix = candidate.waiting_fix(specialty, level)
        if not character.alive:
            obstacle = "dead"
        elif height(level) <= height(self.rating(candidate, specialty, public=True)):
            obstacle = "held"
        elif specialty in candidate.bars:
            obstacle = "barred"
        elif wounds.state(character) == "unconscious":
            obstacle = "unconscious"
        elif not self.is_open and not candidate.member:
            obstacle = "starport"
        elif self._lacks_recommendation(candidate):
            obstacle = "recommendation"
        elif ready_at > self.now:
            obstacle = "wait"
        elif fee and fee > (character.credits if purse is None else purse):
            obstacle = "credits"

        waived = blind or fix == "bought" or (fix == "pass" and not looking and not obstacle)
        unskilled = skill is None or skill < MINIMUM_SKILL[level]
        if unskilled and not waived and obstacle not in ("dead", "held", "barred"):
            obstacle = "skill"
        return Offer(
            specialty, level, skill, task, fee, current, obstacle, ready_at, fix == "bought"
        )

    def _lacks_recommendation(self, candidate: Candidate) -> bool:
        asked = self.policy == "mid" or (self.policy == "current" and self.recommendations)
        if not asked or candidate.member or candidate.recommended:
            return False
        return not any(held.tried or held.rating for held in candidate.standings.values())

    def chance(self, offer: Offer) -> float:
        return exam.pass_chance(offer.task, self.length, bonuses=self.bonuses)

    def sit(
        self, candidate: Candidate, offer: Offer, dice: Dice, *, offstage: bool = False
    ) -> Sitting:
        """Rolls the test and updates the candidate's standing. The caller moves the money."""
        specialty, level = offer.specialty, offer.level
        task = offer.task
        rolled = exam.sit(task, dice, self.length, bonuses=self.bonuses) if task else None
        passed = offer.qualified and (rolled is None or rolled.passed)
        honest: Verdict = "pass" if passed else "fail"
        fix = candidate.waiting_fix(specialty, level)
        if fix:
            candidate.withdraw_fix(specialty, level)
        verdict = "pass" if fix == "bought" else fix or honest
        character = candidate.character
        sitting = Sitting(
            specialty,
            level,
            self.now,
            rolled,
            verdict=verdict,
            honest="void" if verdict == "pass" and not offer.qualified else honest,
            fee=0 if offstage else offer.fee,
            refundable=offer.refundable,
            fixed=fix is not None,
            offstage=offstage,
            skill=specialty_match(character.edition, character.skills, specialty),
            score=score_part(character, CHARACTERISTIC[specialty]),
        )
        candidate.standings.setdefault(specialty, Standing()).add_sitting(sitting, sitting.verdict)
        return sitting
