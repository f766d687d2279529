"""Dice and targets in words, for the owner and the referee."""

from functools import lru_cache

from bot.render.text import dotted, lines, money, plain, signed, small
from bot.store.records import Bribe
from rules.standing import Ruling, Sitting, Verdict
from rules.tasks import Attempt, Faces, Task

VERDICTS: dict[Verdict, str] = {"pass": "✅ passed", "fail": "❌ failed", "void": "⬜ void"}


def needs(task: Task) -> str:
    if task.mechanism == "d20":
        return f"d20 for {task.target + task.dm} or less"
    return f"2D{signed(task.dm)} for {task.target}+"


@lru_cache(maxsize=4096)
def thrown(task: Task, faces: Faces) -> str:
    text = ("→" if task.mechanism == "d20" else "+").join(map(str, faces))
    return f"{text}{'✓' if task.succeeds(task.total(faces)) else '✗'}"


def attempt(rolled: Attempt) -> str:
    skill = (
        f"{rolled.skill} (unskilled)" if rolled.level is None else f"{rolled.skill}-{rolled.level}"
    )
    return dotted(
        plain(skill),
        plain(rolled.difficulty),
        needs(rolled.task),
        f"`{thrown(rolled.task, rolled.faces)}`",
    )


def fee(sitting: Sitting, verdict: Verdict) -> str:
    if not sitting.fee:
        return "No fee"
    return f"Fee {money(sitting.fee)}{'' if sitting.cost(verdict) else ', refunded'}"


def headline(current: Ruling) -> str:
    return f"**{current.sitting.specialty} {current.sitting.level}** {VERDICTS[current.verdict]}"


def ruling(current: Ruling, *notes: str | None) -> str:
    """The true dice beside the recorded result. Nothing here says that a test was fixed."""
    sitting, exam = current.sitting, current.sitting.exam
    footer = small(
        dotted(needs(exam.task) if exam else None, fee(sitting, current.verdict), *notes)
    )
    if exam is None:
        return lines(f"{headline(current)}, with no roll", footer)
    rescued = f" ({exam.rescued} saved by outstanding rolls)" if exam.rescued else ""
    score = f"{exam.successes} of {len(exam.rolls)}{rescued}"
    return lines(
        f"{headline(current)}: {score}, needing {exam.needed}",
        " ".join([f"`{thrown(exam.task, f)}`" for f in exam.rolls]),
        footer,
    )


def bribe(offered: Bribe) -> str:
    test = f"**{offered.specialty} {offered.level}**"
    about = f"The bribe of **{money(offered.credits)}**" if offered.credits else "The approach"
    if offered.result == "refused":
        return f"{about} for {test} was turned down. It cost nothing."
    if offered.attempt is None:
        return f"{about} for {test} was taken."
    outcome = "worked" if offered.attempt.succeeded else "did not work"
    spent = ", and the money is spent" if offered.credits else ""
    return lines(f"{about} for {test} {outcome}{spent}.", attempt(offered.attempt))
