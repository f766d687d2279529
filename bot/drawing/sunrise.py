"""The emblem: a rising sun with a ray for each specialty, lit one step for each level."""

from collections.abc import Iterator, Mapping
from math import cos, pi, sin

from rules.specialties import LEVELS, SPECIALTIES, Level, Specialty, height

Point = tuple[float, float]

SUN = 0.27  # the disc's radius, where the rays end at 1
_FIRST_STEP = 0.33
_STEP = (1 - _FIRST_STEP) / len(LEVELS)
_RAY = pi / len(SPECIALTIES)


def ray_steps(
    ratings: Mapping[Specialty, Level],
) -> Iterator[tuple[tuple[Point, ...], Level | None]]:
    """Each step's corners, with y upwards from the sun's centre, and its level if it is lit."""
    for ray, specialty in enumerate(SPECIALTIES):
        level = ratings.get(specialty)
        left, right = pi - (ray + 0.13) * _RAY, pi - (ray + 0.87) * _RAY
        for step in range(len(LEVELS)):
            near = _FIRST_STEP + step * _STEP
            far = near + 0.82 * _STEP
            polar = ((near, left), (far, left), (far, right), (near, right))
            corners = tuple((reach * cos(angle), reach * sin(angle)) for reach, angle in polar)
            yield corners, level if step < height(level) else None
