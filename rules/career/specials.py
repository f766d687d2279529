"""The seven special assignments."""

from collections.abc import Callable

from rules.career import book1, events
from rules.career.life import NO, YES, Hint, Life
from rules.career.mustering import roll_for_service
from rules.career.order import (
    arm_of,
    end_year,
    fall,
    order_of,
    raise_rank,
    reachable,
    roll_table,
    take_course,
    teaching_rank,
)
from rules.career.passage import MAX_TERMS, grow_older
from rules.career.state import GUARDIAN
from rules.character import KNIGHT, SOC
from rules.dice import chance_of
from rules.tables.book1 import CASCADES, SERVICES

TAKE_THE_DRAFT = "draft"


def serve_special(life: Life) -> None:
    arm = arm_of(life)
    table = (
        arm.special_teaching if arm.special_teaching and teaching_rank(life) > 0 else arm.special
    )
    assignment = roll_table(life, "Special", table)
    life.history.append(events.Year(life.career.age, assignment))
    if assignment == "Seconded":
        _serve_secondment(life)
    else:
        _ONE_YEAR[assignment](life)
        end_year(life)


def _cross_train(life: Life) -> None:
    order, arms = order_of(life), life.tables.arms
    others = {name: reachable(life, arm.skills) for name, arm in arms.items() if name != order.arm}
    name = life.ask("cross-training", others)
    if name not in order.cross_trained:
        order.cross_trained.append(name)
    life.history.append(events.Arm(name, "cross-trained"))
    life.gain(roll_table(life, name, arms[name].skills))


def _commission(life: Life) -> None:
    if life.career.options.ranks != "alternate":
        raise_rank(life, len(life.tables.ranks.enlisted) + 1)


def _instructs_at(life: Life, school: str, offered: list[str]) -> bool:
    """From the second posting on, level 2 in anything that it teaches makes an instructor."""
    schools, skills = order_of(life).schools, life.character.skills
    if school not in schools:
        schools.append(school)
        return False
    if not any(skills.get(name, 0) >= 2 for row in offered for name in CASCADES.get(row, [row])):
        return False
    life.history.append(events.Instructed())
    life.gain("Instruction")
    _commission(life)
    return True


def _specialist_school(life: Life) -> None:
    table = life.tables.special.specialist_school
    if not _instructs_at(life, "Specialist School", table.rows):
        life.gain(roll_table(life, "Specialist School", table))


def _ship_training(life: Life) -> None:
    course = life.tables.special.ship_training
    if not _instructs_at(life, "Ship Training", course.skills):
        take_course(life, course)


def _diplomatic_mission(life: Life) -> None:
    if life.throw("knighthood", life.tables.special.knighthood) >= 0:
        life.change(SOC, max(KNIGHT - life.scores[SOC], 1))
        order_of(life).muster_rolls += 1


def _recruit(life: Life) -> None:
    life.gain("Recruiting")
    take_course(life, life.tables.special.recruiting)


def _teach(life: Life) -> None:
    life.gain("Instruction")
    if teaching_rank(life) < 1:
        _commission(life)
    else:
        raise_rank(life, order_of(life).rank + 1)


_ONE_YEAR: dict[str, Callable[[Life], None]] = {
    "Cross-Training": _cross_train,
    "Specialist School": _specialist_school,
    "Ship Training": _ship_training,
    "Diplomatic Mission": _diplomatic_mission,
    "Recruiting": _recruit,
    "Teaching": _teach,
}


def _host_service(life: Life) -> str:
    choices: dict[str, Hint] = {
        name: (
            chance_of(service.enlistment.target - service.enlistment.dm(life.scores)),
            book1.survival_chance(life, service),
        )
        for name, service in SERVICES.items()
        if name != "other"
    }
    name = life.ask("secondment", choices | {TAKE_THE_DRAFT: ()})
    if name == TAKE_THE_DRAFT or not book1.tries_to_enlist(life, name):
        while (name := book1.draft(life)) == "other":
            pass
    return name


def _serve_secondment(life: Life) -> None:
    """The rest of the term, whose mustering-out roll moves to the host's tables."""
    career, character, order = life.career, life.character, order_of(life)
    years = career.years_left_in_term
    career.service = name = _host_service(life)
    service = SERVICES[name]
    life.history.append(events.Joined(name, "seconded"))
    order.muster_rolls -= 1
    career.muster_rolls += 1
    if service.ranks:
        book1.promote(life, service, automatic_skills=False)

    if life.throw("survival", service.survival.target, service.survival.dm(life.scores)) < 0:
        _give_up_commission(life)
        fall(life)
        return
    if promoted := book1.wins_promotion(life, service):
        book1.promote(life, service, automatic_skills=False)
    book1.learn(life, service, years)
    if not grow_older(life, years):
        _give_up_commission(life)
        return

    welcome = life.throw("reenlistment", service.reenlistment, 0, name) >= 0
    choices: dict[str, Hint] = {NO: (), YES: (book1.survival_chance(life, service),)}
    if promoted and welcome and career.terms < MAX_TERMS and life.ask("stay", choices) == YES:
        character.service, career.stage = name, "term"
        life.history.append(events.Joined(name, "stayed"))
        return
    roll_for_service(life)
    _give_up_commission(life)
    life.history.append(events.Joined(GUARDIAN, "returned"))
    career.stage = "term's end"


def _give_up_commission(life: Life) -> None:
    life.career.rank = 0
    life.character.rank = life.tables.ranks.titles[order_of(life).rank - 1]
