"""The campaign clock. Waits run on elapsed game time, and the date is only its label."""

import re
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.refusal import Refusal, quoted

HOUR = 3600
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
Seconds = Annotated[int, Meta(ge=-(2**52), le=2**52)]


class Clock(Struct, frozen=True, omit_defaults=True):
    running: bool = True  # with real time
    base: Seconds = 0  # game time, less real time while running
    calendar: Seconds | None = None  # what turns game time into a date, once one is set

    def now(self, real: int) -> int:
        return self.base + real if self.running else self.base

    def date(self, moment: int) -> str | None:
        if self.calendar is None:
            return None
        year, rest = divmod(moment + self.calendar, YEAR)
        day, rest = divmod(rest, DAY)
        time = f" {rest // HOUR:02}:{rest % HOUR // 60:02}" if rest else ""
        return f"{day + 1:03}-{year:04}{time}"

    def advanced(self, seconds: int) -> "Clock":
        return replace(self, base=self.base + seconds)

    def in_mode(self, real: int, *, running: bool) -> "Clock":
        return replace(self, running=running, base=self.now(real) - (real if running else 0))

    def set_to(self, real: int, date: int) -> "Clock":
        """A later date lets time pass. A first or an earlier one only relabels the present."""
        now = self.now(real)
        if self.calendar is not None:
            now = max(now, date - self.calendar)
        return Clock(running=False, base=now, calendar=date - now)


def read_date(typed: str) -> int:
    found = re.fullmatch(r"\s*(\d{1,3})\s*[-–/. ]\s*(\d{1,4})\s*", typed)
    if not found or not 1 <= int(found[1]) <= 365:
        raise Refusal(
            f"{quoted(typed)} is not an Imperial date. "
            "Write the day (001 to 365) and the year, such as 105-1201."
        )
    return int(found[2]) * YEAR + (int(found[1]) - 1) * DAY


_UNITS = {
    spelling: seconds
    for unit, seconds in {"hour": HOUR, "day": DAY, "week": WEEK, "year": YEAR}.items()
    for spelling in (unit, f"{unit}s", unit[0])
} | {"hr": HOUR, "hrs": HOUR, "wk": WEEK, "wks": WEEK}


def read_span(typed: str) -> int:
    """A length of time such as "3 days" or "1w 2d"."""
    amount = r"(\d{1,6})\s*([a-z]+)"
    text = typed[:100].lower()
    parts = re.findall(amount, text)
    leftover = re.sub(rf"{amount}|\band\b|[\s,+]", "", text)
    if leftover or not parts or any(unit not in _UNITS for _, unit in parts):
        raise Refusal(
            f"{quoted(typed)} is not a length of time. Write it as 72 hours, 3 days or 1w 2d."
        )
    seconds = sum(int(count) * _UNITS[unit] for count, unit in parts)
    if seconds > 100 * YEAR:
        raise Refusal("The clock moves at most 100 years at a time.")
    return seconds
