"""A command reaches the character, the skill and the minimum that were meant."""

import pytest


async def pay(table, character):
    return await table.referee("referee credits", character=character, amount=5)


async def picks(table, typed):
    found = await table.referee.actor.autocomplete(
        table.channel, "referee credits", "character", typed
    )
    return [choice["value"] for choice in found]


async def test_a_name_cannot_pose_as_anothers_tag(table):
    await table.ann.create()
    await table.referee.create()
    await table.bob.create("Kira Voss #0001")
    for pick in await picks(table, "Kira"):
        await pay(table, pick)
    assert table.query("SELECT count(DISTINCT character_id), count(*) FROM ledger") == [(3, 3)]


async def test_one_word_never_picks_among_several(table):
    names = ["Ann Lee", *(f"Colleen {n}" for n in range(24)), "Zed Lee"]
    crew = "Name,UPP\n" + "".join(f"{name},777777\n" for name in names)
    await (await table.referee("character import", file=("c.csv", crew.encode()))).click("Save")
    seen = await pay(table, "Lee")
    assert "could be any of: Ann Lee" in seen.private
    assert "Zed Lee" in seen.private


@pytest.mark.parametrize("typed", ["zoe", "oneil", "ZOË O’NEIL", "zoe o'neil"])
async def test_accents_and_apostrophes_may_be_left_out(table, typed):
    await table.ann.create("Zoë O'Neil")
    await table.ann("ship create", name="Zoë O'Neil")
    assert "is paid" in (await pay(table, typed)).private
    assert await picks(table, typed) == ["Zoë O'Neil"]
    assert "may not lift" in (await table.ann("ship clearance", ship=typed)).public


async def test_the_longest_names_can_be_picked(table):
    for last in "🚀🌍":
        await table.ann.create("🚀" * 59 + last)
    await table.ann("ship create", name="🚀" * 60)
    for pick in await picks(table, ""):
        await pay(table, pick)
    assert table.query("SELECT count(DISTINCT character_id) FROM ledger") == [(2,)]
    (ship,) = await table.ann.suggestions("ship clearance", "ship")
    assert "may not lift" in (await table.ann("ship clearance", ship=ship)).public


async def test_an_edit_reaches_the_branch_that_is_held(table):
    await table.ann.create(skills="Pilot (spacecraft) 2", edition="mongoose")
    await table.ann("character edit", skills="Pilot-3")
    assert table.dossier().character.skills == {"Pilot (spacecraft)": 3}
    await table.ann("character edit", skills="Pilot (small craft) 1")
    assert "Name the branch" in (await table.ann("character edit", skills="Pilot-4")).private
    assert table.dossier().character.skills == {"Pilot (spacecraft)": 3, "Pilot (small craft)": 1}


async def test_only_a_referee_puts_a_talent_past_psionic_strength(table):
    await table.ann.create()
    await table.ann("character edit", psi=5, talents="Telepathy-5")
    for edit in ({"talents": "Telepathy-6"}, {"psi": 4}):
        assert "No talent can pass" in (await table.ann("character edit", **edit)).private
    await table.referee("character edit", character="Kira", talents="Telepathy-6")
    await table.ann("character edit", age=30)
    character = table.dossier().character
    assert (character.talents, character.psionic_strength, character.age) == (
        {"Telepathy": 6},
        5,
        30,
    )


@pytest.mark.parametrize("typed", [",", " and ", ";;"])
async def test_only_the_word_none_clears_a_minimum(table, typed):
    assert "not a specialty" in (await table.referee("referee minimum", ratings=typed)).private
    assert "Pilot **B**" in (await table.referee("referee minimum")).private


async def test_of_names_that_differ_by_an_accent_the_one_typed_is_meant(table):
    """Format 1 let one player have both."""
    await table.ann.create("Zoe Quill", "Pilot-1")
    await table.ann.create("Other", "Medical-3")
    table.rewrite("Other", name="Zoë Quill")
    table.query(
        "UPDATE characters SET name = 'Zoë Quill', name_key = 'zoe quill' WHERE name = 'Other'"
    )
    await (await table.ann.paste("Zoë Quill 777777 Medical-4")).click("Save")
    for name, skill in (("zoe quill", "Pilot-1"), ("zoë quill", "Medical-4")):
        assert skill in (await table.ann("character sheet", character=name)).private
