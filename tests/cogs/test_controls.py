"""Every control is routed, fits its id, and does nothing once it is out of date."""

import pytest
from msgspec import inspect

from bot.gateway import routing
from bot.render.controls import Button, Control, Sealed
from bot.render.message import Message, Outcome
from bot.store import offers
from rules.refusal import Refusal
from tests.support.desk import REFEREE, ROUTER, Desk
from tests.support.dice import NEAR_MISS, PASS
from tests.support.steps import fix, open_matter
from tests.support.table import Table

ROUTES = ROUTER.routes


def descendants(control):
    return [each for child in control.__subclasses__() for each in (child, *descendants(child))]


def sample(kind):
    match kind:
        case inspect.UnionType():
            return sample(kind.types[0])
        case inspect.LiteralType():
            return kind.values[-1]
        case inspect.VarTupleType():
            return ()
    return {inspect.IntType: 7, inspect.BoolType: True, inspect.StrType: "a: b/#ç"}[type(kind)]


def drawn(desk, name):
    """A control of that kind, and the id that it is given."""
    kind = ROUTES[name].control
    control = kind(**{field.name: sample(field.type) for field in inspect.type_info(kind).fields})
    outcome = desk.run(REFEREE, lambda _: Outcome(Message("", [[Button("", control)]])))
    return control, outcome.reply.rows[0][0].control.custom_id


def test_every_control_has_a_route():
    leaves = {each for each in descendants(Control) if not each.__subclasses__()} - {Sealed}
    assert leaves <= {route.control for route in ROUTES.values()}
    assert all((route.action is None) != (route.prepare is None) for route in ROUTES.values())


@pytest.mark.parametrize("name", ROUTES)
def test_a_control_is_read_back_as_it_was_drawn(name):
    control, custom_id = drawn(Desk(), name)
    assert ROUTER.read(custom_id, ()).control == control


@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if route.about])
def test_a_restore_puts_a_control_out_of_date(name):
    desk = Desk()
    click = ROUTER.read(drawn(desk, name)[1], ())
    done = routing.guarded(click, lambda _: Outcome(Message("done")))
    assert desk.run(REFEREE, done).reply.text == "done"
    click = ROUTER.read(drawn(desk, name)[1], ())
    offers.begin_epoch(desk.db)
    assert desk.run(REFEREE, routing.guarded(click, pytest.fail)) is None
    assert "out of date" in desk.refusal


@pytest.mark.parametrize(
    "custom_id",
    [
        "career:268435457:3:yes",
        "disband:1:1456074443980800099",
        "approach:12.ab3f:grant",
        "help:Start",
        "set-role",
        "Disband/1/00000000000/1:not a number",
    ],
)
def test_a_control_of_the_last_release_is_out_of_date(custom_id):
    with pytest.raises(Refusal, match=r"out of date.*Run the command again"):
        ROUTER.read(custom_id, ())


async def aboard(table):
    await table.ann.create(credits=900)
    await table.bob.create("Odile Marsh")
    await table.ann("ship create", name="Beowulf")


def new_captain(table):
    return table.referee("ship assign", character="Odile", post="Captain")


async def career(table, *labels):
    table.luck.restart(4)
    screen = await table.ann("enlist", name="Ilsa Rook")
    for label in labels:
        screen = await screen.click(label)
    return screen


async def move_on(table):
    await (await table.ann("enlist")).click("Auto: this term")


async def a_matter(table, raise_it):
    await aboard(table)
    await raise_it
    return await open_matter(table)


def bribe(table, amount=50):
    return table.ann("rces bribe", specialty="Pilot", level="B", credits=amount)


async def answer(table, label):
    await (await open_matter(table)).click(label)


def refuse(table):
    return answer(table, "Refuse")


def bar(table, **options):
    return table.referee("referee bar", character="Kira", specialty="Pilot", **options)


# Each gives a screen, the label of a control on it, and a change to what that was offered for.
async def choose(table):
    screen = await career(table)
    return screen, screen.labels[0], move_on(table)


async def auto_play(table):
    return await career(table), "Auto: the rest", move_on(table)


async def give_order(table):
    return await career(table), "Great risk for medals", move_on(table)


async def trim(table):
    await career(table)
    table.query(
        "UPDATE careers SET doc = json_set(doc, '$.career.stage', 'mustering out',"
        " '$.career.character.skills', json(?))",
        '{"Pilot": 20, "Rifle": 20}',
    )

    async def trim_one():
        await (await table.ann("enlist")).pick("Rifle 20 → 19")

    return await table.ann("enlist"), "Trim as suggested", trim_one()


async def start_over(table):
    await career(table)
    table.query("UPDATE careers SET doc = json_set(doc, '$.career.stage', 'term')")
    return await table.ann("enlist"), "Try again", move_on(table)


async def abandon(table):
    return await career(table, "Abandon"), "Abandon for good", move_on(table)


async def delete(table):
    await career(table)
    return await table.ann("character delete"), "Delete", move_on(table)


async def approve(table):
    async def bring_another():
        await (await table.ann("character delete")).click("Delete")
        await table.ann.create(skills="Pilot-9")

    await table.referee("referee settings", editing="referee")
    await table.ann.create()
    return await open_matter(table), "Approve", bring_another()


async def save_import(table):
    rolled = table.ann("enlist", name="Teo Brandt", service="scouts", auto=True)
    table.luck.restart(1)
    return await table.ann.paste("Teo Brandt 777777 Pilot-1"), "Save", rolled


async def pick_tests(table):
    await aboard(table)
    return await table.ann("rces apply"), "Pilot B", table.ann.test(PASS)


async def pay_and_sit(table):
    await aboard(table)
    await table.ann.test(NEAR_MISS, level="B")
    await table.referee("referee clock", advance="3d")
    return await table.ann("rces test", specialty="Pilot", level="B"), "Pay", table.ann.test(PASS)


async def decide(table):
    return await a_matter(table, bribe(table)), "Grant", refuse(table)


async def roll_for(table):
    edition = table.referee("character edit", character="Kira", edition="tne")
    return await a_matter(table, bribe(table)), "Easy", edition


async def show_matter(table):
    return await a_matter(table, bribe(table)), "Admin (unskilled)", refuse(table)


async def withdraw(table):
    await aboard(table)
    return await bribe(table), "Withdraw", refuse(table)


async def change_offer(table):
    await a_matter(table, bribe(table))
    return await bribe(table, 60), "Offer Cr60", refuse(table)


async def post_notice(table):
    await aboard(table)
    await table.ann.test(NEAR_MISS, level="B")
    return await fix(table, "pass", "last"), "Post a registry notice", fix(table, "undo", "last")


async def improved_under_a_bar(table):
    await bar(table)
    await table.ann("character edit", skills="Pilot-3")


async def set_bar(table):
    return await a_matter(table, improved_under_a_bar(table)), "Lift the bar", bar(table, lift=True)


async def dismiss_flag(table):
    return await a_matter(table, improved_under_a_bar(table)), "Keep it", bar(table, lift=True)


async def answer_offer(table):
    await aboard(table)
    await table.referee.create("Teo Brandt")
    offer = await table.ann("ship assign", character="Teo", post="Captain")
    offer.person = table.referee
    return offer, "Sign on", new_captain(table)


async def make_captain(table):
    await aboard(table)
    await table.referee("referee npc", statblock="Ada Quill 777777")
    asked = await table.referee("ship assign", character="Ada", post="Captain")
    return asked, "Hand her over", new_captain(table)


async def stand_down(table):
    await aboard(table)
    return await table.referee("ship remove", character="Kira"), "Give up", new_captain(table)


async def disband(table):
    await aboard(table)
    return await table.referee("ship disband"), "Disband", new_captain(table)


async def hire(table):
    await aboard(table)
    await table.referee("referee starport", **{"class": "x"})
    await table.referee("referee npc", statblock="Ada Quill 777777 Pilot-1", hall=True)
    papers = table.referee("referee npc", character="Ada", papers="Pilot A")
    return await table.ann("hire"), "Hire Ada", papers


async def adopt_tables(table):
    async def upload(comment):
        toml = (await table.referee("referee tables")).read("tables.toml")
        return await table.referee("referee tables", file=("t.toml", toml + comment))

    await (await upload(b"\n# one")).click("Use these")
    return await upload(b"\n# two"), "Use these", table.referee("referee tables", reset=True)


async def erase(table):
    return await table.ann("privacy", action="erase"), "Erase", table.ann.create()


async def gifted(table):
    await table.ann.awaken("Telepathy-2")
    return await table.ann("psi status")


async def choose_power(table):
    return await gifted(table), "Telempathy", table.ann("character edit", talents="Telepathy-1")


async def use_power(table):
    ranges = await (await gifted(table)).pick("Telempathy")
    return ranges, "Short", table.ann("character edit", talents="Telepathy-4")


async def confirm_death(table):
    await table.ann.create()
    asked = await table.referee("hurt", amount="99", character="Kira")
    return asked, "Confirm the death", table.ann("heal", amount="1")


async def move_clock(table):
    await table.referee("referee clock", date="001-1201")
    asked = await table.referee("referee clock", date="001-1205")
    return asked, "Let the time pass", table.referee("referee clock", advance="1d")


async def start_course(table):
    await table.ann.create()
    return await table.ann("train"), "Pilot-3", table.ann("character edit", skills="Pilot-1")


async def stop_course(table):
    await table.ann.create()
    await table.ann("train", skill="Pilot")
    return await table.ann("train"), "Stop", table.referee("referee clock", advance="1y")


async def confirm_stop(table):
    screen, label, change = await stop_course(table)
    return await screen.click(label), "Give it up", change


async def retire(table):
    await aboard(table)
    return await table.ann("character retire"), "Retire", new_captain(table)


async def decide_aging(table):
    async def grow_old():
        table.rewrite("Kira Voss", age=33, rolled_here=True)
        await table.referee("referee clock", advance="1y")

    asked = await a_matter(table, grow_old())
    return asked, "Make the throws", answer(table, "Waive them")


async def answer_pupil(table):
    await table.ann.create()
    await table.bob.create("Odile Marsh", "Instruction-4, Pilot-4")
    await table.ann("train", skill="Pilot", teacher="Odile")
    return await table.bob("train"), "Teach Kira", table.ann("train", skill="Medical")


async def run_payroll(table):
    await aboard(table)
    await table.referee("ship assign", character="Odile", post="Engineer")
    await table.ann("ship wage", character="Odile", credits=100)
    await table.referee("referee clock", advance="30d")
    return await table.ann("ship payroll"), "Pay", table.referee("referee clock", advance="30d")


SCENES = {
    scene.__name__.title().replace("_", ""): scene
    for scene in (
        choose, auto_play, abandon, delete, approve, save_import, pick_tests, pay_and_sit, decide,
        roll_for, show_matter, withdraw, change_offer, post_notice, set_bar, dismiss_flag,
        give_order, trim, start_over,
        answer_offer, make_captain, stand_down, disband, hire, adopt_tables, erase,
        choose_power, use_power, confirm_death, move_clock, start_course, stop_course, confirm_stop,
        retire, decide_aging, answer_pupil, run_payroll,
    )
}  # fmt: skip


def test_every_control_that_can_go_stale_has_a_scene():
    lasting = (None, routing.this_campaign)
    assert {name for name, route in ROUTES.items() if route.about not in lasting} == set(SCENES)


def stored(table):
    kept = ("campaign", "characters", "careers", "records", "matters", "ledger", "berths", "hands")
    return [table.query(f"SELECT * FROM {name}") for name in kept]


@pytest.mark.parametrize("name", SCENES)
async def test_a_control_does_nothing_once_what_it_was_offered_for_has_changed(table, name):
    screen, label, change = await SCENES[name](table)
    await change
    before, said = stored(table), table.said
    is_button = any(each.startswith(label) for each in screen.labels)
    seen = await (screen.click(label) if is_button else screen.pick(label))
    stale = ROUTES[name].stale
    assert (stale.partition(" /")[0] if isinstance(stale, str) else "out of date") in seen.private
    assert (stored(table), table.said) == (before, said)


async def test_an_old_button_cannot_reach_another_servers_ship(table):
    other = Table(table.env, table.luck)
    await other.ann.create("Stranger")
    await other.ann("ship create", name="Hornet")
    packed = await other.referee("referee backup")
    await aboard(table)
    asked = await table.referee("ship disband")
    preview = await table.referee("referee restore", file=("b", packed.read(*packed.files)))
    await preview.click("Restore")
    assert "before the campaign was restored" in (await asked.click("Disband")).private
    assert "The Hornet" in (await table.ann("ship roster")).public
