"""Numbers and sums of money, however they are punctuated."""

import re
from decimal import Decimal

_GROUPED = r"\d{1,3}(?:[,. '’]\d{3}(?!\d)){1,4}+"
NUMBER = rf"(?:{_GROUPED}|\d{{1,15}}+)(?:[.,]\d{{1,2}}(?!\d))?+"
_NOT_TERMS = r"(?! terms?\b)"
STARTS_SUM = rf"-?(?:[mk]?cr\.? ?)?-?\d++{_NOT_TERMS}"
MONEY = (
    rf"(?:(?<![\w-])-)?\b[mk]?cr\.? ?-?{NUMBER}(?:[km]| million)?\b{_NOT_TERMS}"
    rf"|(?<![\w.-])-?{NUMBER}(?:[km]| million)? ?(?:[mk]?cr|credits?|cash(?!:))\b"
    rf"(?!\.? ?\d++{_NOT_TERMS})"
)
YEARLY = r"(?:(?: ?/ ?| per | a )(?:year|yr|annum)| annual(?:ly)?| yearly)\b"
_SUM = re.compile(
    r"(?:total:? )?(?P<minus>-)?(?:(?P<prefix>[mk])?cr\.? ?|[$€£₡] ?)?(?P<inner>-)?"
    rf"(?P<number>{NUMBER}|\d\.\d{{1,15}}e[+-]?\d\d?|\de\+\d\d?)"
    rf" ?(?P<suffix>million|[km])? ?(?:cr\.?|credits?|cash)?(?:{YEARLY})?",
    re.IGNORECASE,
)
_MARK = re.compile(r"[,. '’](?=\d{3}(?!\d))")
_SCALES = {"": 1, "k": 1000, "m": 10**6}


def amount(text: str) -> Decimal | None:
    if not (found := _SUM.fullmatch(text)):
        return None
    number = found["number"].lower()
    scale = _SCALES[(found["prefix"] or found["suffix"] or "")[:1].casefold()]
    is_fraction = "e" in number or (scale > 1 and number.count(".") == 1 and "," not in number)
    value = Decimal(number if is_fraction else _MARK.sub("", number).replace(",", ".")) * scale
    return -value if found["minus"] or found["inner"] else value


def whole(text: str) -> int | None:
    if text.isdecimal() and len(text) < 16:
        return int(text)
    value = amount(text)
    return int(value) if value is not None and value == int(value) else None
