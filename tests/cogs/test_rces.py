import pytest

from rules.specialties import SPECIALTIES
from tests.support.dice import FAIL, NEAR_MISS, PASS, two_dice
from tests.support.steps import credits_of

HOUR = 3600


async def test_the_table_learns_the_result_and_the_player_the_dice(table):
    await table.ann.create()
    seen = await table.ann.test(two_dice(6, 6, 6, 6, 6, 6, 6, 5, 5, 5), level="B")
    assert seen.public.startswith("✅ **Kira Voss** passed the **Pilot B** test.")
    assert not seen.private
    (letter,) = table.ann.dms
    assert "7 of 10" in letter
    assert "2D+2 for 8+" in letter
    assert "Pilot **B**" in (await table.bob("rces ratings", character="kira")).public


async def test_six_successes_fail(table):
    await table.ann.create()
    seen = await table.ann.test(two_dice(6, 6, 6, 6, 6, 6, 5, 5, 5, 5), level="b")
    assert "failed the **Pilot B**" in seen.public


async def test_the_level_defaults_to_the_next_and_any_alias_will_do(table):
    await table.ann.create(skills="Engineering-1")
    assert "Ship's Engineering D" in (await table.ann.test(PASS, "ENGINEER")).public
    assert "Ship's Engineering C" in (await table.ann.test(PASS, "ship’s engineering")).public


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"specialty": "Pilot", "level": "A"}, "needs skill 3 or more, and Kira Voss tests at 2"),
        ({"specialty": "Pilot", "level": "E"}, "holds Pilot E or better already"),
        ({"specialty": "Medical"}, "has no skill in it"),
        ({"specialty": "Juggling"}, "is not an RCES specialty"),
        ({"specialty": "Pilot", "level": "Z"}, "is not a level"),
        ({"specialty": "Pilot", "character": "Nobody"}, "No character here is called"),
    ],
)
async def test_a_refusal_is_private_and_costs_nothing(table, options, cause):
    await table.ann.create()
    seen = await table.ann("rces test", **options)
    assert cause in seen.private
    assert not seen.public
    assert not table.dossier().standings


async def test_a_retry_waits_72_hours_asks_for_its_fee_and_a_pass_refunds_it(table):
    await table.ann.create(credits=600)
    await table.ann.test(NEAR_MISS, level="B")
    assert credits_of(table) == 600
    await table.env.advance_time(71 * HOUR)
    assert "in 1 hour" in (await table.ann("rces test", specialty="Pilot", level="B")).private
    await table.env.advance_time(HOUR)

    asked = await table.ann("rces test", specialty="Pilot", level="B")
    assert asked.labels == ["Pay Cr250 and sit", "Not now"]
    assert not asked.public
    table.luck.scripts = [NEAR_MISS]
    seen = await asked.click("Pay")
    assert credits_of(table) == 350
    assert seen.public_messages[0].interaction_metadata is None
    await table.referee("referee clock", advance="3 days")
    await table.ann.test(PASS, level="B")
    assert credits_of(table) == 350
    ledger = (await (await table.ann("character sheet")).click("Ledger")).private
    assert ledger.count("−Cr250") == 2
    assert ledger.count("+Cr250") == 1


async def test_a_fee_is_paid_once_however_often_it_is_clicked(table):
    await table.referee("referee settings", policy="mid")
    await table.ann.create(credits=600)
    await table.referee("rces recommend", applicant="Kira Voss")
    asked = await table.ann("rces test", specialty="Pilot", level="B")
    button = asked.holder.components[0].children[0].custom_id
    table.luck.scripts = [NEAR_MISS]
    await asked.click("Pay")
    assert "done already" in (await table.ann.forge(button)).private
    assert credits_of(table) == 350


async def test_without_the_fee_there_is_no_test(table):
    await table.ann.create(credits=100)
    await table.ann.test(NEAR_MISS, level="B")
    await table.referee("referee clock", advance="1w")
    seen = await table.ann("rces test", specialty="Pilot", level="B")
    assert "costs Cr250, and Kira Voss has Cr100" in seen.private


async def test_mid_1201_charges_for_e_wants_a_sponsor_and_takes_nothing_away(table):
    await table.bob.create("Odile Marsh", "Medical-1, Steward-0")
    await table.referee("referee settings", policy="mid")
    assert "Service **E**" in (await table.bob("rces ratings")).public
    await table.ann.create(credits=100)
    assert "No ratings" in (await table.ann("rces ratings")).public
    assert "needs a recommendation" in (await table.ann.test(PASS)).private
    assert "D or better" in (await table.bob("rces recommend", applicant="Kira")).private
    await table.referee("referee rating", character="Odile", specialty="medic", level="D")
    assert "recommends" in (await table.bob("rces recommend", applicant="Kira")).public
    assert "passed the **Pilot E**" in (await table.ann.test([])).public
    assert credits_of(table) == 90


async def test_early_1201_has_no_fee_and_no_wait(table):
    await table.referee("referee settings", policy="early")
    await table.ann.create()
    await table.ann.test(NEAR_MISS, level="B")
    assert "passed" in (await table.ann.test(PASS, level="B")).public


async def test_members_test_anywhere_for_nothing(table):
    await table.ann.create()
    await table.referee("referee starport", **{"class": "d"})
    assert "no testing centre" in (await table.ann.test(PASS)).private
    await table.referee("referee member", character="Kira")
    await table.ann.test(NEAR_MISS, level="B")
    await table.referee("referee clock", advance="72h")
    assert "passed" in (await table.ann.test(PASS, level="B")).public
    assert credits_of(table) == 0


async def test_a_set_clock_ignores_real_time(table):
    await table.ann.create(credits=500)
    await table.ann.test(NEAR_MISS, level="B")
    assert "105-1201" in (await table.referee("referee clock", date="105-1201")).private
    await table.env.advance_time(100 * HOUR)
    assert "in 72 hours" in (await table.ann.test(PASS, level="B")).private
    await table.referee("referee clock", date="108-1201")
    assert "passed" in (await table.ann.test(PASS, level="B")).public


async def test_five_rolls_and_outstanding_successes_are_settings(table):
    await table.referee("referee settings", rolls="5", outstanding="on")
    await table.ann.create()
    assert "passed" in (await table.ann.test(two_dice(10, 6, 4, 2, 2), level="B")).public
    assert "3 of 5 (1 saved by outstanding rolls)" in table.ann.dms[0]


async def test_each_character_rolls_by_their_own_edition(table):
    await table.ann.create(skills="Pilot 4", upp="787777", edition="tne")
    assert "passed" in (await table.ann.test([12] * 7 + [13] * 3, level="B")).public
    assert "d20 for 12 or less" in table.ann.dms[0]
    assert "The New Era" in (await table.ann("rces ratings")).public


async def test_several_tests_are_announced_in_one_message(table):
    await table.ann.create(skills="Pilot-2, Medical-1, Steward-0")
    menu = await table.ann("rces apply")
    offered = [option.label for option in menu.menus[0].options]
    assert offered == ["Pilot B", "Pilot C", "Pilot D", "Medical C", "Medical D"]
    table.luck.scripts = [NEAR_MISS, PASS, PASS]
    seen = await menu.pick("Medical C", "Pilot D", "Pilot C", "Pilot B")
    (message,) = seen.public_messages
    assert message.content.splitlines()[1:] == [
        "❌ **Pilot B** failed",
        "✅ **Pilot C** passed",
        "✅ **Medical C** passed",
    ]


async def test_the_menu_holds_the_best_of_every_specialty_and_asks_for_fees(table):
    await table.referee("referee settings", policy="mid")
    skills = ", ".join(f"{name} 9" for name in SPECIALTIES)
    await table.ann.create("K" * 60, skills, edition="tne", credits=100_000)
    await table.referee("rces recommend", applicant="K" * 60)
    menu = await table.ann("rces apply")
    labels = [option.label for option in menu.menus[0].options]
    assert {f"{name} A" for name in SPECIALTIES} <= set(labels)
    seen = await (await menu.pick(*labels)).click("Pay Cr10,750")
    assert len(seen.public_messages) == 1


async def test_odds_and_suggestions_give_chance_fee_and_wait(table):
    await table.ann.create(skills="Pilot-3", credits=900)
    await table.ann.test(FAIL, level="A")
    assert await table.ann.suggestions("rces test", "level", specialty="pilot") == [
        "E · already held",
        "D · 100% to pass · free",
        "C · >99% to pass · free",
        "B · 93% to pass · free",
        "A · 34% to pass · Cr500, refunded on a pass · wait 72 hours",
    ]
    assert "**B** 93% to pass" in (await table.ann("rces odds")).private
    assert await table.ann.suggestions("rces test", "specialty", "vacc") == ["Environment Suit"]


async def test_a_suggestions_label_sent_as_the_value_is_not_shown_to_the_table(table):
    await table.ann.create()
    seen = await table.ann.test(PASS, level="B · 71% to pass · free")
    assert seen.message.flags.ephemeral
    assert seen.public_messages[0].interaction_metadata is None


async def test_closed_dms_bring_the_dice_privately_and_history_keeps_them(table):
    await table.ann.create()
    table.ann.close_dms()
    seen = await table.ann.test(PASS, level="B")
    assert "A DM did not reach you" in seen.private
    assert "10 of 10" in seen.private
    assert "10 of 10" not in seen.public
    assert "10 of 10" in (await table.ann("rces history")).private


async def test_history_pages(table):
    await table.referee("referee settings", policy="early")
    await table.ann.create()
    await table.ann.test(PASS, level="D")
    for _ in range(6):
        await table.ann.test(NEAR_MISS, level="B")
    first = await table.ann("rces history")
    assert "Pilot D" not in first.private
    assert "Pilot D" in (await first.click("Older")).private


async def test_the_dead_do_not_test(table):
    await table.ann.create()
    await table.referee("character edit", character="Kira", alive=False)
    assert "is dead" in (await table.ann.test(PASS)).private


async def test_the_card_has_a_picture_with_alt_text_and_the_same_facts_in_text(table):
    await table.ann.create("Ζωή Иванова")
    seen = await table.ann("rces ratings")
    assert "Pilot **E**" in seen.public
    assert seen.read("certificate.png").startswith(b"\x89PNG")
    assert seen.files["certificate.png"].description.endswith("Ζωή Иванова: Pilot E.")


async def test_commands_work_in_a_thread(table):
    await table.ann.create()
    parent = table.channel
    table.env.backend.create_thread(parent.id, "side quest", table.ann.id)
    await table.env.settle()
    (table.channel,) = parent.threads
    assert "passed" in (await table.ann.test(PASS)).public
    assert "sets out" in (await table.ann("enlist")).public
