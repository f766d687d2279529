from copy import deepcopy

import pytest

from rules.character import END, STR, Character
from rules.clock import HOUR, MINUTE
from rules.play import wounds
from rules.play.condition import Condition
from rules.play.psionics import Psion
from rules.refusal import Refusal
from rules.tables.loader import default_tables, default_text, load_tables
from rules.tables.names import TALENTS
from tests.rules.scripts import house
from tests.support.dice import Scripted

NO_DICE = Scripted()


def psion(strength=10, edition="classic", *, tables=None, damage=(0, 0, 0), **talents):
    character = Character(
        "Kira", [7] * 6, edition, psionic_strength=strength, talents=talents, damage=damage
    )
    return Psion(character, Condition(), tables or default_tables(), 1000 * HOUR)


def later(before, seconds):
    after = Psion(before.character, before.condition, before.tables, before.now + seconds)
    after.let_enhancements_fade()
    return after


def table_of(edition, column):
    gifted = psion(15, edition, **dict.fromkeys(TALENTS, 15))
    found = {}
    for power in gifted.powers.values():
        found.setdefault(power.talent, []).append(f"{getattr(power, column)}/{power.points}")
    ranges = gifted.system.ranges.values()
    return {
        talent: (" ".join(rows), "".join(str(each.get(talent, "")) for each in ranges))
        for talent, rows in found.items()
    }


def test_book_3s_levels_points_and_ranges():
    assert table_of("classic", "level") == {
        "Telepathy": ("1/0 1/1 2/1 4/2 5/2 9/8 10/10", "0123344556"),
        "Clairvoyance": ("2/1 3/0 5/2 5/2 9/2", "0112233444"),
        "Telekinesis": ("1/1 2/2 3/3 5/5 8/8 10/10", "01249"),
        "Awareness": ("2/3 4/1 5/1 9/1", ""),
        "Teleportation": ("5/0 7/0 9/0", "1233334455"),
    }


def test_cepheus_throws_points_and_ranges():
    assert table_of("cepheus", "throw") == {
        "Telepathy": ("None/0 4/1 6/1 8/2 10/2 12/4 14/8", "0112233445"),
        "Clairvoyance": ("6/1 8/2 8/2 10/3", "0011223344"),
        "Telekinesis": ("4/2 6/3 8/5 10/7 12/9 14/10", "024579"),
        "Awareness": ("8/3 8/1 8/1 12/1", ""),
        "Teleportation": ("8/0 10/2 12/3 12/4", "1122334455"),
    }


@pytest.mark.parametrize("edition", ["classic", "megatraveller", "tne"])
def test_a_book_3_power_takes_no_throw_and_costs_its_points_and_its_ranges(edition):
    use = psion(10, edition, Telepathy=4).use("read surface", NO_DICE, at="long")
    assert (use.power, use.range, use.spent, use.left) == ("Read Surface Thoughts", "Long", 5, 5)
    assert use.worked


def test_points_return_at_one_an_hour_after_three_hours_of_rest():
    kira = psion(Telepathy=4)
    kira.use("Read Surface Thoughts", NO_DICE, at="Short")
    assert [later(kira, hours * HOUR).points for hours in range(2, 8)] == [7, 7, 8, 9, 10, 10]
    assert (kira.next_point_in, kira.full_in) == (4 * HOUR, 6 * HOUR)


def test_another_use_starts_the_rest_again():
    kira = psion(Telepathy=4)
    kira.use("Read Surface Thoughts", NO_DICE, at="Short")
    kira = later(kira, 4 * HOUR)
    assert kira.use("Life Detection", NO_DICE).left == 7
    assert [later(kira, hours * HOUR).points for hours in (3, 4)] == [7, 8]


@pytest.mark.parametrize(
    ("strength", "level", "powers", "opening"),
    [
        (5, 1, 1, None),
        (7, 1, 1, (3, ["Teleport Clothed"])),
        (8, 8, 2, None),
        (9, 5, 3, None),
        (4, 4, 0, None),
    ],
)
def test_teleportation_counts_four_higher_up_to_psionic_strength(strength, level, powers, opening):
    kira = psion(strength, Teleportation=level)
    assert (len(kira.powers), kira.next_opening("Teleportation")) == (powers, opening)


def test_an_enhancement_is_point_for_point_for_an_hour():
    kira = psion(Awareness=4)
    assert kira.use("Enhanced Strength", NO_DICE, points=3).spent == 3
    assert kira.use("Enhanced Strength", NO_DICE).amount == 1  # the rest of the level
    assert [later(kira, m * MINUTE).character.current(STR) for m in (59, 60)] == [11, 7]


def test_an_enhancement_stops_at_15():
    assert psion(12, Awareness=12).use("Enhanced Endurance", NO_DICE).amount == 8


def test_regeneration_heals_a_point_for_a_point():
    kira = psion(9, Awareness=9, damage=(6, 0, 6))
    assert (kira.use("regen", NO_DICE).spent, wounds.total_lost(kira.character)) == (9, 3)


@pytest.mark.parametrize(
    ("kira", "power", "options", "cause"),
    [
        (psion(), "Probe", {}, "no psionic talent"),
        (psion(Awareness=2), "Probe", {}, "Telepathy, which Kira does not have"),
        (psion(Telepathy=4), "Probe", {}, "needs Telepathy-9; Kira has Telepathy-4"),
        (psion(7, Telepathy=4), "Probe", {}, "beyond a psionic strength of 7"),
        (psion(Telepathy=2), "Fly", {}, "Choose from: Shield, Life Detection, Telempathy"),
        (psion(Telepathy=1), "Shield", {}, "always on"),
        (psion(Telepathy=9), "Probe", {"at": "Long"}, "costs 11, and Kira has 10 of 10"),
        (psion(Telekinesis=1), "lift", {"at": "Distant"}, "not a range"),
        (psion(Telekinesis=1), "lift", {"points": 2}, "fixed cost"),
        (psion(Awareness=4), "strength", {"at": "Long"}, "no range"),
        (psion(Awareness=4), "strength", {"points": 5}, "4 more now"),
        (psion(Awareness=9), "Regeneration", {}, "no damage"),
        (psion(Awareness=9, damage=(0, 0, 7)), "Regeneration", {}, "unconscious"),
        (psion(9, "cepheus", Awareness=0), "strength", {}, "needs Awareness-1"),
    ],
)
def test_a_refused_power_says_why_and_spends_nothing(kira, power, options, cause):
    before = deepcopy((kira.character, kira.condition))
    with pytest.raises(Refusal, match=cause):
        kira.use(power, NO_DICE, **options)
    assert (kira.character, kira.condition) == before


@pytest.mark.parametrize("edition", ["cepheus", "mongoose"])
def test_a_cepheus_power_is_a_task_with_the_dm_of_the_current_points(edition):
    kira = psion(9, edition, Telepathy=0)
    first = kira.use("Read Surface Thoughts", Scripted(3, 4), at="Medium")
    second = kira.use("Read Surface Thoughts", Scripted(4, 4), at="Medium")
    assert [(use.attempt.task.dm, use.worked, use.spent) for use in (first, second)] == [
        (1, True, 4),
        (-1, False, 1),
    ]


def test_a_cepheus_shortfall_is_damage_and_at_zero_nothing_can_be_tried():
    kira = psion(6, "cepheus", Telepathy=2)
    use = kira.use("Assault", Scripted(6, 6), at="Close")
    assert (use.spent, use.damage, kira.character.current(END)) == (6, 3, 4)
    with pytest.raises(Refusal, match="has 0 of 6"):
        kira.use("Life Detection", NO_DICE)


def test_a_cepheus_enhancement_lasts_ten_minutes_and_then_fades():
    kira = psion(9, "cepheus", Awareness=3)
    kira.use("Enhanced Strength", Scripted(6, 6))
    assert [later(kira, m * MINUTE).character.current(STR) for m in (10, 11, 12, 13)] == [
        10,
        9,
        8,
        7,
    ]


def test_cepheus_regeneration_waits_for_every_point_to_return():
    kira = psion(9, "cepheus", Awareness=3, damage=(0, 0, 4))
    kira.use("Regeneration", Scripted(6, 6), points=2)
    with pytest.raises(Refusal, match="until all"):
        later(kira, 4 * HOUR).use("Regeneration", NO_DICE)
    assert later(kira, 5 * HOUR).use("Regeneration", Scripted(6, 6)).amount == 2


def test_house_tables_mend_a_cost_or_add_a_power():
    blink = {"talent": "teleportation", "level": 1, "points": 2}
    tables = house({"psionics/book3/powers/Blink": blink})
    assert psion(Teleportation=1, tables=tables).use("blink", NO_DICE).spent == 3


def test_tables_without_these_parts_keep_the_shipped_ones():
    older = default_text().partition("# Psionics by Book 3")[0]
    assert "[time]" not in older
    assert load_tables(older).psionics == default_tables().psionics
    assert load_tables(f"{older}[time]\nmonth_days = 30").time.healing_a_day == 1
