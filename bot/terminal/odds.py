"""`crewbook odds`: the exact chance of passing a rating test."""

import argparse
import json

from rules.exam import pass_chance
from rules.specialties import MINIMUM_SKILL
from rules.tables.loader import default_tables
from rules.tasks import rating_task


def run(arguments: argparse.Namespace) -> None:
    level, skill = arguments.level, arguments.skill
    task = rating_task(default_tables(), arguments.edition, level, skill, arguments.score)
    eligible = skill >= MINIMUM_SKILL[level]
    chance = pass_chance(task, arguments.rolls, bonuses=arguments.outstanding) if eligible else 0.0
    if arguments.json:
        print(json.dumps({"chance": chance, "eligible": eligible}))
    elif eligible:
        print(f"{chance:.4%} to pass level {level}")
    else:
        print(f"Not eligible: level {level} needs skill {MINIMUM_SKILL[level]} or more")
