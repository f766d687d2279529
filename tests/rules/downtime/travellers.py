from msgspec.structs import replace

from rules.character import Character
from rules.downtime import training
from rules.downtime.settling import settle
from rules.downtime.state import Present, Timeline, Traveller
from rules.tables.loader import default_tables
from tests.rules.scripts import scores


class ScriptedTimeline(Timeline, dict=True):
    def dice(self, purpose, number):
        return self.script


def traveller(edition="classic", upp="777777", *, dice=None, rolled=False, **sheet):
    timeline = (ScriptedTimeline if dice else Timeline)(b"seed", 0, 0)
    if dice:
        timeline.script = dice
    character = Character("Kira", scores(upp), edition, **sheet)
    return Traveller(character, timeline=timeline, rolled_here=rolled)


def live_to(who, now, driven=None):
    present = Present(now, now if driven is None else driven)
    return settle(who, who.timeline, present, default_tables())


def plan(who, skill, **options):
    return training.plan(who, skill, default_tables(), **options)


def enrol(who, skill, now=0, **options):
    who.timeline.course = replace(plan(who, skill, **options), period_from=now)
    return who
