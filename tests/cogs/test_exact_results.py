"""What a test tells its owner, and what /rces apply offers and charges."""

import pytest

from rules.specialties import SPECIALTIES
from tests.support.dice import FAIL, NEAR_MISS, PASS, two_dice


@pytest.mark.parametrize(
    ("edition", "skills", "specialty", "basis", "first_roll"),
    [
        (
            "classic",
            "Pilot-2",
            "Pilot",
            "Pilot-2 · no characteristic counts · 2D+2 for 6+",
            "3+4+2=9✓",
        ),
        (
            "mongoose",
            "Pilot (spacecraft) 2",
            "Pilot",
            "Pilot (spacecraft)-2 · Dex 12 (+2) · 2D+4 for 6+",
            "3+4+4=11✓",
        ),
        (
            "megatraveller",
            "Medical-1",
            "Medical",
            "Medical-1 · Edu 3 (+0) · 2D+1 for 7+",
            "3+4+1=8✓",
        ),
        ("classic", "Mechanical-2", "Machinist", "Mechanical-2, standing in at 1", "3+4+1=8✓"),
        ("tne", "Pilot 4", "Pilot", "Pilot-4 · AGL 12 (+12) · d20 for 32 or less", "`3✓`"),
    ],
)
async def test_the_dm_names_the_skill_the_characteristic_and_each_total(
    table, edition, skills, specialty, basis, first_roll
):
    await table.ann.create(skills=skills, upp="7C7737", edition=edition)
    seen = await table.ann.test(two_dice(*[7] * 10), specialty, level="C")
    assert basis in table.ann.dms[0]
    assert first_roll in table.ann.dms[0]
    await table.ann("character edit", upp="222222")
    assert basis in (await table.ann("rces history")).private
    assert basis.partition(" ·")[0] not in seen.public


@pytest.mark.parametrize(
    ("policy", "next_try"),
    [
        ("current", "Next try: in 72 hours, for Cr250, refunded on a pass"),
        ("early", "Next try: at once, free"),
    ],
)
async def test_a_failure_gives_the_wait_and_the_next_fee(table, policy, next_try):
    await table.referee("referee settings", policy=policy)
    await table.ann.create()
    await table.ann.test(NEAR_MISS, level="B")
    await table.ann.test(PASS, level="C")
    assert next_try in table.ann.dms[0]
    assert "Next try" not in table.ann.dms[1]


async def test_apply_offers_every_open_test(table):
    await table.ann.create(skills=", ".join(f"{name} 9" for name in SPECIALTIES), edition="tne")
    seen = await table.ann("rces apply")
    offered = [option.label for menu in seen.menus for option in menu.options]
    assert sorted(offered) == sorted(f"{name} {level}" for name in SPECIALTIES for level in "ABCD")
    table.luck.scripts = [[1] * 10]
    assert "passed the **Medical D**" in (await seen.pick("Medical D")).public


@pytest.mark.parametrize(
    ("purse", "picks", "label", "left"),
    [
        (900, ["Pilot B"], "Pay Cr250 and sit", 650),
        (900, ["Pilot B", "Pilot C"], "Pay Cr350 at most, and sit", 650),
        (300, ["Pilot B", "Medical B"], "Pay Cr300 at most, and sit", 50),
    ],
)
async def test_the_pay_button_never_misstates_the_sum(table, purse, picks, label, left):
    await table.referee("referee settings", policy="mid")
    await table.ann.create(skills="Pilot-2, Medical-2", credits=purse)
    await table.referee("rces recommend", applicant="Kira")
    asked = await (await table.ann("rces apply")).pick(*picks)
    assert asked.labels[0] == label
    table.luck.scripts = [PASS]
    await asked.click("Pay")
    assert table.dossier().character.credits == left


async def test_an_honest_failure_waits_for_nobody(table):
    await table.ann.create(skills="Pilot-3")
    await table.ann.test(FAIL, level="A")
    log = await table.referee("referee log")
    assert "🚩 failed catastrophically" in log.private
    assert "waiting" not in log.private
    await log.click("Bar Kira Voss")
    assert "accused of cheating" in (await table.ann.test(PASS)).private
    await (await table.referee("referee log")).click("Unbar Kira Voss")
    assert "may sit Pilot tests again" in table.ann.dms[-1]
    assert "passed" in (await table.ann.test(PASS)).public
