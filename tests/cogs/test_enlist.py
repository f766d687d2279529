from tests.support.table import controls

GUARDIAN_SEED = 4  # gets into Law Enforcement, and lives


async def first_answer(seen):
    if seen.labels[0].startswith("Auto"):
        return await seen.pick(seen.menus[0].options[0].label)
    return await seen.click(seen.labels[0])


async def begin(table, **options):
    table.luck.restart(GUARDIAN_SEED)
    return await table.ann("enlist", name="Ilsa Rook", **options)


def stored(table):
    return table.query("SELECT doc FROM careers") + table.query("SELECT doc FROM chapters")


async def test_a_career_is_played_on_one_private_message(table):
    seen = await begin(table)
    screen, prompts = seen.holder.id, set()
    while "Abandon" in seen.labels:
        assert seen.holder.id == screen
        assert seen.holder.flags.ephemeral
        prompts.add(seen.private.rpartition("### ")[2].splitlines()[0])
        seen = await first_answer(seen)

    assert {"What will you study?", "Serve another term?"} <= prompts
    character = table.dossier("Ilsa Rook").character
    began, ended = table.said
    assert "sets out to join the Psionic Guardians" in began
    assert f"{character.rank} · Psionic Guardians" in ended
    assert character.upp not in began + ended
    letter = "\n".join(table.ann.dms)
    assert character.upp in letter
    assert f"Term {character.terms} " in letter
    assert all(f"{name}-{level}" in letter for name, level in character.skills.items())
    assert "Ilsa Rook" in (await table.ann("character sheet")).private


async def test_choices_show_their_chances(table):
    seen = await first_answer(await begin(table))
    assert "**Best for Social Welfare**: 34% to succeed" in seen.private
    seen = await seen.click("Best for Law Enforcement")
    assert "97% to survive, 3% for a medal" in seen.private
    assert seen.menus[0].options[0].description == "92% to survive, 8% for a medal"


async def test_auto_makes_every_choice(table):
    seen = await table.ann("enlist", service="scouts", auto=True)
    assert "Abandon" not in seen.labels
    assert not table.query("SELECT 1 FROM careers")
    assert "sets out to join the Scouts" in seen.public


async def test_the_rest_of_a_term_is_handed_over_and_reenlistment_is_not(table):
    seen = await (await first_answer(await begin(table))).click("Best for Law Enforcement")
    seen = await seen.click("Auto: this term")
    assert "age 22" in seen.private.splitlines()[0]
    assert seen.labels[:2] == ["Reenlist", "Muster out"]
    seen = await seen.click("Auto: the rest")
    assert "Life story" in seen.labels


async def test_a_career_survives_a_restart_and_a_week_with_the_same_dice(table):
    seen = await first_answer(await begin(table))
    await table.restart()
    resumed = await table.ann("enlist")
    assert resumed.private.endswith(seen.private)
    assert not resumed.public
    seen = await seen.click("Best for Law Enforcement")  # a button from before the restart
    await table.env.advance_time(7 * 86_400)
    assert (await table.ann("enlist")).labels == seen.labels


async def test_a_double_click_changes_nothing_and_gets_an_answer(table):
    seen = await first_answer(await begin(table))
    button = controls(seen.holder)[0].custom_id
    await seen.click("Best for Law Enforcement")
    before = stored(table)
    again = await table.ann.forge(button)
    assert "out of date" in again.private
    assert stored(table) == before


async def test_someone_elses_click_changes_nothing_and_shows_nothing(table):
    seen = await first_answer(await begin(table))
    before = stored(table)
    for control in controls(seen.holder):
        answer = await table.bob.forge(control.custom_id)
        assert answer.private.startswith("That career is over, or is not yours")
    assert stored(table) == before


async def test_an_answer_that_was_not_offered_rolls_nothing(table):
    seen = await first_answer(await begin(table))
    address = controls(seen.holder)[0].custom_id.rpartition(":")[0]
    assert (await table.ann.forge(f"{address}:Pilot")).private == seen.private


async def test_abandoning_asks_first_and_is_logged(table):
    seen = await begin(table)
    upp = seen.private.split("`")[1]
    seen = await (await seen.click("Abandon")).click("Keep playing")
    await (await seen.click("Abandon")).click("Abandon for good")
    log = (await table.referee("referee log", kind="character")).private
    assert f"abandoned a career at age 18: {upp}" in log
    assert "sets out" in (await table.ann("enlist", name="Ilsa Rook")).public


async def test_deleting_an_unfinished_character_abandons_the_career(table):
    await begin(table)
    await (await table.ann("character delete", character="Ilsa Rook")).click("Delete")
    assert not table.query("SELECT 1 FROM careers")


async def test_auto_for_another_character_does_not_play_out_an_unfinished_career(table):
    await begin(table)
    before = stored(table)
    for other in ({"name": "Other"}, {"service": "navy"}, {"undercover": True}):
        assert "still in a career" in (await table.ann("enlist", auto=True, **other)).private
    assert stored(table) == before


async def test_nobody_tests_in_the_middle_of_a_career(table):
    await begin(table)
    assert "still in a career" in (await table.ann("rces test", specialty="Pilot")).private


async def test_a_career_keeps_the_settings_that_it_began_with(table):
    seen = await begin(table)
    await table.referee("referee settings", knights="on", enlistment="automatic")
    await seen.click("Auto: the rest")
    assert table.dossier("Ilsa Rook").character.scores[5] < 11
    await table.bob("enlist", name="Sir Bob", auto=True)
    assert table.dossier("Sir Bob").character.scores[5] >= 11


async def test_closed_dms_lose_nothing(table):
    table.ann.close_dms()
    seen = await begin(table, auto=True)
    assert "A DM did not reach you" in seen.private
    assert "Came of age" in seen.private
    assert "Came of age" not in seen.public
    sheet = await table.ann("character sheet")
    assert "Came of age" in (await sheet.click("Life story")).private
