"""Wages, which fall due by the whole month of the time that the referee lets pass."""

from typing import NamedTuple


class Earnings(NamedTuple):
    credits: int
    counted_to: int  # driven time, from which the next month runs


def earned(wage: int, counted_to: int, driven: int, month: int) -> Earnings:
    months = max(driven - counted_to, 0) // month
    return Earnings(months * wage, counted_to + months * month)


def shares(total: int, hands: int) -> list[int]:
    """As even as whole credits allow, and adding up exactly."""
    each, odd = divmod(total, hands)
    return [each + (number < odd) for number in range(hands)]
