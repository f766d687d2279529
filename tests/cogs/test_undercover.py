"""Every autocomplete and list, held to the rule that secrets make no difference to it."""

import re

import pytest
from discord import app_commands

from tests.support.dice import PASS
from tests.support.table import Table

FILLED = {"character": "Aaron Abel", "specialty": "Pilot"}


async def all_that_bob_can_list(table):
    bob, seen = table.bob, {}
    for command in table.bot.tree.walk_commands():
        options = command.parameters if isinstance(command, app_commands.Command) else ()
        names = {option.display_name for option in options}
        for name in (option.display_name for option in options if option.autocomplete):
            for who in ("Aaron Abel", "Ilsa Rook")[: 1 + ("character" in names - {name})]:
                filled = FILLED | {"character": who}
                filled = {key: value for key, value in filled.items() if key in names - {name}}
                where = command.qualified_name, name
                seen[*where, who] = await bob.suggestions(*where, **filled)
    asked = [
        ("character list", {"player": table.ann.actor}),
        ("rces ratings", {"character": "Ilsa Rook"}),
        ("rces recommend", {"applicant": "Ilsa"}),
        ("ship assign", {"character": "Ilsa Rook", "post": "Pilot"}),
        ("character export", {"character": "Rook", "format": "public"}),
    ]
    for command, options in asked:
        answer = await bob(command, **options)
        seen[command] = re.sub(r"\d{9,}", "id", answer.private + answer.public)
    return seen


async def a_starport(table, *, edition, spy):
    await table.bob.create("Odile Marsh")
    await table.bob("ship create", name="Beowulf")
    await table.referee("referee starport", **{"class": "x"})
    await table.referee("referee npc", statblock="Aaron Abel 777777 Pilot-1", hall=True)
    await table.referee("character edit", character="Aaron", edition=edition, age=30)
    if spy:
        await table.ann.create("Ilsa Rook", "Pilot-2, Forgery-3", edition="tne")
        await table.ann("character edit", undercover=True)
    return await all_that_bob_can_list(table)


async def test_no_list_marks_a_plant_or_shows_an_undercover_character(table):
    plain = await a_starport(table, edition="classic", spy=False)
    secret = await a_starport(Table(table.env, table.luck), edition="mongoose", spy=True)
    assert len(plain) > 40
    assert plain["rces ratings", "character", "Aaron Abel"] == ["Odile Marsh", "Aaron Abel"]
    assert secret == plain


ACTS = {
    "test": lambda table: table.ann.test(PASS),
    "check": lambda table: table.ann("check", skill="Pilot"),
    "card": lambda table: table.ann("rces ratings"),
    "ship": lambda table: table.ann("ship create", name="Beowulf"),
}


@pytest.mark.parametrize("act", ACTS)
async def test_an_undercover_character_is_known_once_they_act_in_public(table, act):
    await table.ann.create("Ilsa Rook")
    await table.ann("character edit", undercover=True)
    for command, option in (("rces ratings", "character"), ("rces recommend", "applicant")):
        assert not (await table.referee(command, **{option: "Ilsa"})).public
    assert not await table.bob.suggestions("rces ratings", "character")
    assert "Ilsa Rook" in (await ACTS[act](table)).public
    assert await table.bob.suggestions("rces ratings", "character") == ["Ilsa Rook"]
    assert "Ilsa Rook" in (await table.bob("character list", player=table.ann.actor)).private
