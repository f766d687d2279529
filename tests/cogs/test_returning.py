"""A player's character who comes back under the same name is the same character."""

import pytest

from tests.support.dice import NEAR_MISS, PASS
from tests.support.steps import crewed, open_matter, purses


async def delete(table, **options):
    await (await table.ann("character delete", **options)).click("Delete")


async def by_creating(table):
    await delete(table)
    return await table.ann.create("kira voss", "Pilot-2, Medical-2", credits=5000)


async def by_importing(table):
    export = (await table.ann("character export", format="json")).read("kira-voss.json")
    await delete(table)
    return await (await table.ann("character import", file=("k.json", export))).click("Save")


async def by_way_of_another_name(table):
    await table.ann("character edit", name="Nobody")
    await delete(table)
    return await table.ann.create("Kíra Voss", "Pilot-2, Medical-2")


@pytest.mark.parametrize("come_back", [by_creating, by_importing, by_way_of_another_name])
async def test_nothing_is_shed_and_nothing_is_lost(table, come_back):
    ann, referee = table.ann, table.referee
    await ann.create(skills="Pilot-2, Medical-1")
    await ann.test(PASS, level="C")
    await ann.test(NEAR_MISS, level="B")
    await referee("referee bar", character="Kira", specialty="Medical")
    await ann("character edit", skills="Medical-2")
    await referee("referee credits", character="Kira", amount=-70)

    seen = await come_back(table)
    assert "the character who was deleted" in seen.private
    assert "Pilot **C**" in seen.private
    assert "−Cr70" in seen.private
    assert "in 72 hours" in (await ann.test(PASS, level="B")).private
    assert "barred" in (await ann.test(PASS, "Medical")).private
    assert "has improved in Medical" in (await referee("referee log")).private.splitlines()[1]
    await referee("referee clock", advance="3d")
    assert "costs Cr250" in (await ann.test(PASS, level="B")).private
    assert len(table.query("SELECT 1 FROM characters")) == 1


async def test_a_deleted_characters_matters_do_not_wait(table):
    await table.ann.create(credits=10)
    await table.ann("rces bribe", specialty="Pilot", level="B", credits=10)
    await table.referee("referee bar", character="Kira", specialty="Medical")
    await table.ann("character edit", skills="Medical-2")
    await delete(table)
    assert "waiting" not in (await table.referee("referee log")).private


async def test_no_other_road_takes_the_name(table):
    await table.ann.create()
    await table.ann.test(NEAR_MISS, level="B")
    await delete(table)
    await table.ann.create("Teo Brandt")
    for command in ("enlist", "character edit"):
        assert "still on file" in (await table.ann(command, name="Kira Voss")).private
    await table.bob.create()
    assert "passed" in (await table.bob.test(PASS, level="B")).public


async def test_one_with_no_record_starts_afresh(table):
    await table.ann.create(credits=5, edition="tne")
    await delete(table)
    await table.ann.create(credits=900)
    character = table.dossier().character
    assert (character.credits, character.edition) == (900, "classic")


@pytest.mark.parametrize("verdict", ["Approve", "Turn down"])
@pytest.mark.parametrize("road", ["create", "import", "return"])
async def test_under_reserved_editing_a_character_waits_for_approval(table, road, verdict):
    if road == "return":
        await table.ann.create()
        await table.ann.test(PASS)
        await delete(table)
    await table.referee("referee settings", editing="referee")
    if road == "import":
        seen = await (await table.ann.paste("Kira Voss 777777 Pilot-9")).click("Save")
    else:
        seen = await table.ann.create(skills="Pilot-9")
    assert "waits for their approval" in seen.private
    assert "waiting for the referee's approval" in (await table.ann.test(PASS)).private
    assert not await table.bob.suggestions("rces ratings", "character")
    assert "Pilot-9" in table.referee.dms[-1]

    await (await open_matter(table)).click(verdict)
    approved = verdict == "Approve"
    assert ("is approved" if approved else "is turned down") in table.ann.dms[-1]
    assert bool((await table.ann.test(PASS)).public) == approved


async def test_money_that_was_paid_away_does_not_come_back(table):
    await table.ann.create(credits=5000)
    await table.bob.create("Odile Marsh")
    await table.ann("pay", to="Odile", credits=5000)
    await delete(table)
    await table.ann.create(credits=5000)
    await (await table.bob("character delete")).click("Delete")
    await table.bob.create("Odile Marsh")
    assert purses(table) == [0, 5000]


async def test_wages_and_a_course_wait_for_their_return(table):
    await crewed(table)
    await table.bob("train", skill="Pilot")
    await table.referee("referee clock", advance="2 months")
    await (await table.bob("character delete")).click("Delete")
    await table.bob.create("Odile Marsh")
    await (await table.ann("ship payroll")).click("Pay")
    assert purses(table)[1] == 4000
    assert "Under way" in (await table.bob("train")).private


async def test_a_rolled_character_keeps_book_1s_limit_and_can_be_rolled_again(table):
    await table.ann.create(upp="777117")
    table.rewrite("Kira Voss", rolled_here=True)
    await by_importing(table)
    assert "Int + Edu" in (await table.ann("train", skill="Pilot")).private
    await delete(table)
    assert "sets out" in (await table.ann("enlist", name="Kira Voss")).public


async def test_a_hidden_fix_is_neither_shown_nor_shed(table):
    await table.ann.create()
    fix = {"specialty": "Pilot", "level": "B", "outcome": "fail", "when": "next"}
    await table.referee("fix-test", character="Kira", **fix)
    assert "who was deleted" not in (await by_creating(table)).private
    assert "failed" in (await table.ann.test(PASS, level="B")).public


async def test_a_former_name_cannot_start_afresh_but_can_be_taken_back(table):
    await table.ann.create()
    await table.referee("referee bar", character="Kira", specialty="Pilot")
    await table.ann("character edit", name="Old")
    again = await table.ann("character create", name="Kira Voss", upp="777777", skills="Pilot-2")
    assert "Old used to be called Kira Voss" in again.private
    assert "Changed" in (await table.ann("character edit", name="Kira Voss")).private


@pytest.mark.parametrize("ending", ["turned down", "deleted"])
async def test_a_sheet_that_was_never_approved_is_not_kept(table, ending):
    await table.ann.create()
    await table.ann.test(PASS)
    before = table.dossier().character
    await table.referee("referee settings", editing="referee")
    await delete(table)
    await (await table.ann.paste("Kira Voss FFFFFF Pilot-9\nPension: Cr900000")).click("Save")
    if ending == "deleted":
        await delete(table, character="Kira Voss")
    else:
        await (await open_matter(table)).click("Turn down")
    honest = await table.referee.paste("Kira Voss 777777 Pilot-2", owner=table.ann.actor)
    await honest.click("Save")
    assert table.dossier().character == before


async def test_an_approval_leaves_the_active_character_as_it_is(table):
    await table.ann.create()
    await table.referee("referee settings", editing="referee")
    await table.ann.create("Teo Brandt")
    await (await open_matter(table, "Teo Brandt")).click("Approve")
    assert "Kira Voss" in (await table.ann("check", skill="Pilot")).public


async def test_an_abandoned_career_does_not_come_back(table):
    career = await table.ann("enlist", name="Kira Voss")
    await (await career.click("Abandon")).click("Abandon for good")
    await table.ann.create(credits=900, edition="tne")
    character = table.dossier().character
    assert (character.credits, character.edition, character.service) == (900, "tne", None)


async def test_coming_back_under_an_older_name_keeps_the_later_one(table):
    await table.ann.create("Typo Voss")
    await table.ann("character edit", name="Kira Voss")
    await table.ann.test(NEAR_MISS, level="B")
    await delete(table)
    await table.ann.create("Typo Voss")
    again = await table.ann("character create", name="Kira Voss", upp="777777", skills="Pilot-2")
    assert "used to be called Kira Voss" in again.private


async def test_an_unapproved_sheet_does_not_save_the_dying(table):
    await table.ann.create()
    await table.ann("hurt", amount="99")
    await table.referee("referee settings", editing="referee")
    await delete(table)
    await table.ann.create(upp="FFFFFF")
    assert await table.ann.suggestions("character delete", "character") == ["Kira Voss"]
    await delete(table, character="Kira")
    await table.ann.create()
    assert "2 matters waiting" in (await table.referee("referee log")).private
