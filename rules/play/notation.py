"""Any dice: the notation of the d20 package, and Traveller's 2D, 3D+1 and D66.

These alone are thrown by d20's own generator, since nothing secret or stored rests on them.
"""

import re
from typing import NamedTuple

from rules.character import clean_text
from rules.refusal import Refusal, quoted

MAX_LENGTH = 200
MAX_DICE = 200
MAX_BRACKETS = 8
MAX_SELECTIONS = 8  # d20 takes time by the square of the dice for each
MAX_AMOUNT = 999
_LARGEST = 10**15

_LABEL = re.compile(r"\[([^\]]*)\]")
# The first word that is neither dice nor inside a label, or a closing target such as 8+.
_COMMENT = re.compile(r"\s(?![^\[]*\])(?!d(?:[\d%]|\b)|x\s*\d)(?=[^\W\d]|#|\d+\+$)", re.IGNORECASE)
_EDGE = re.compile(r"(adv|dis)(?:advantage)?\b\s*", re.IGNORECASE)
_TRAVELLERS = (
    (re.compile(r"(?<![\d.])1?d66(?!\d)"), "(1d6*10+1d6)"),
    (re.compile(r"d(?![\d%])"), "d6"),
    (re.compile(r"[x×]"), "*"),
    (re.compile(r"[−–]"), "-"),
)


class Roll(NamedTuple):
    dice: str  # as typed
    working: str  # every die, in Markdown that holds none of the user's
    total: int
    comment: str


def _in_d20s_notation(typed: str) -> str:
    parts = _LABEL.split(typed)
    for index, part in enumerate(parts):
        if index % 2:
            parts[index] = f"[{re.sub(r'[^0-9A-Za-zÀ-ɏ ]', '', part)}]"
            continue
        parts[index] = part.lower()
        for pattern, replacement in _TRAVELLERS:
            parts[index] = pattern.sub(replacement, parts[index])
    return "".join(parts)


def roll(typed: str) -> Roll:
    """Words after the dice are a comment. "adv" or "dis" there works on a d20, as in Avrae."""
    import d20  # type: ignore[import-untyped]  # slow to import

    dice, *rest = _COMMENT.split(clean_text(typed, "roll", MAX_LENGTH), maxsplit=1)
    comment, advantage = "".join(rest).lstrip("# "), d20.AdvType.NONE
    expression = _in_d20s_notation(dice)
    if edge := _EDGE.match(comment):
        if not re.match(r"1?d20(?!\d)", expression):
            raise Refusal("Advantage works on a d20. For a boon roll 3Dkh2, and for a bane 3Dkl2.")
        dice, comment = f"{dice} {edge[1].lower()}", comment[edge.end() :]
        advantage = d20.AdvType[edge[1].upper()]
    if dice.count("(") > MAX_BRACKETS:
        raise Refusal(f"A roll can have {MAX_BRACKETS} pairs of brackets at most.")
    if len(re.findall("[kp]", _LABEL.sub("", expression))) > MAX_SELECTIONS:
        raise Refusal(f"A roll can keep or drop dice {MAX_SELECTIONS} times at most.")
    try:
        result = d20.Roller(d20.RollContext(MAX_DICE)).roll(expression, advantage=advantage)
        total, working = result.total, result.result
    except d20.TooManyRolls:
        raise Refusal(f"A roll can throw {MAX_DICE} dice at most, rerolls included.") from None
    except d20.RollSyntaxError:
        raise Refusal(
            f"{quoted(typed)} is not dice. Write them as 2D, 3D+1, D66, 1d20+5 or 4d6kh3."
        ) from None
    except d20.RollError as error:
        raise Refusal(f"{quoted(typed)} cannot be rolled. {error}") from None
    if abs(total) > _LARGEST:
        raise Refusal(f"{quoted(typed)} comes to too large a number.")
    return Roll(dice, working.rpartition(" = ")[0].replace(" * ", " × "), total, comment)


def roll_amount(typed: str) -> Roll:
    """Damage or healing: a number, or dice. Dice that come to less than 0 count as 0."""
    rolled = roll(typed)
    is_dice = "d" in rolled.dice.lower()
    if rolled.total > MAX_AMOUNT or (rolled.total < 1 and not is_dice):
        raise Refusal(f"An amount is a number from 1 to {MAX_AMOUNT}, or dice such as 3D.")
    return rolled._replace(total=max(rolled.total, 0), working=rolled.working if is_dice else "")
