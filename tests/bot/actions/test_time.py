"""Two campaigns in which the same is done, but one's time passes in pieces, with restarts."""

import sqlite3
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.actions import registry
from bot.actions.campaign import backups
from bot.actions.characters import sheets
from bot.actions.crews import posts, ships
from bot.actions.downtime import clock, money, training
from bot.actions.play import psionics, wounds
from bot.render.message import say
from bot.store import archive
from bot.store.audit import audit
from bot.store.folder import Folder
from rules.character import Character
from rules.clock import DAY
from tests.support.desk import PLAYER, REFEREE, Desk
from tests.support.released import RELEASED

CAST = {"Kira": "classic", "Odile": "mongoose", "Teo": "cepheus"}
OPENING, PENSION = 20_000, 4000
names = st.sampled_from(list(CAST))
pieces = st.lists(st.sampled_from([1, 6, 27, 43, 200]), min_size=1, max_size=4)


def cast(ctx):
    for name, edition in CAST.items():
        gifts = {"psionic_strength": 9, "talents": {"Telepathy": 1, "Awareness": 4}}
        sheet = Character(
            name, [7] * 6, edition, {"Pilot": 1}, OPENING, 33, pension=PENSION, **gifts
        )
        registry.admit(ctx, registry.new_dossier(ctx, sheet, PLAYER)).rolled_here = True
    return say("")


def state(desk):
    """All that time can touch, read straight from the tables."""
    desk.run(REFEREE, lambda ctx: say(str(len(ctx.characters.everyone()))))
    queries = (
        "SELECT doc FROM characters ORDER BY id",
        "SELECT character_id, game_time, amount, reason FROM ledger ORDER BY 1, 2, 3, 4",
        "SELECT character_id, game_time, doc FROM records WHERE kind != 'setting' ORDER BY 1, 2, 3",
        "SELECT character_id, credits FROM arrears ORDER BY 1",
        "SELECT character_id, counted_to FROM hands ORDER BY 1",
        "SELECT count(*) FROM matters",
    )
    return [desk.db.execute(query).fetchall() for query in queries]


class TwoCampaigns(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.directory = tempfile.TemporaryDirectory()

    def teardown(self):
        self.directory.cleanup()

    @initialize(seed=st.integers(0, 99))
    def begin(self, seed):
        self.desks = self.whole, self.divided = [
            Desk(seed, folder=Folder(Path(self.directory.name))) for _ in range(2)
        ]
        self.granted = self.days_driven = 0
        self.saved = None
        self.both(REFEREE, cast)
        self.both(PLAYER, ships.create, "Beowulf", "Kira")
        for name in ("Odile", "Teo"):
            self.both(PLAYER, posts.assign, name, "Pilot", None)
            self.both(PLAYER, money.set_wage, name, 700, None)

    def both(self, user, action, *arguments):
        return [desk.run(user, action, *arguments) for desk in self.desks]

    @rule(days=pieces)
    def the_referee_lets_time_pass(self, days):
        self.days_driven += sum(days)
        self.whole.run(REFEREE, clock.clock, None, f"{sum(days)}d", None)
        for piece in days:
            self.divided.run(REFEREE, clock.clock, None, f"{piece}d", None)

    @rule(days=pieces, name=names)
    def real_time_passes_and_someone_looks_early(self, days, name):
        self.whole.now += sum(days) * DAY
        for piece in days:
            self.divided.now += piece * DAY
            self.divided.run(PLAYER, sheets.sheet, name)

    @rule(mode=st.sampled_from(["real", "manual"]))
    def change_mode(self, mode):
        self.both(REFEREE, clock.clock, None, None, mode)

    @rule(name=names, skill=st.sampled_from(["Pilot", "Medical", "Telepathy"]))
    def begin_a_course(self, name, skill):
        self.both(PLAYER, training.train, skill, None, name)

    @rule(name=names, amount=st.sampled_from(["3", "30"]))
    def hurt(self, name, amount):
        self.both(PLAYER, wounds.hurt, amount, None, name)

    @rule(name=names)
    def use_a_power(self, name):
        self.both(PLAYER, psionics.use, psionics.Intent("Enhanced Strength"), name)

    @rule(giver=names, receiver=names, amount=st.sampled_from([1, 9000, 10**6]))
    def pay(self, giver, receiver, amount):
        self.both(PLAYER, money.pay, receiver, amount, None, "", giver)

    @rule(amount=st.sampled_from([-5000, 100]))
    def the_referee_pays_the_crew(self, amount):
        self.granted += amount
        self.both(REFEREE, money.referee_pays, amount, None, "Beowulf", True, "")

    @rule()
    def run_the_payroll_twice(self):
        for desk in self.desks:
            shown = desk.run(PLAYER, money.show_payroll, None).reply
            if shown.rows:
                desk.click(PLAYER, shown, "Pay")
                assert desk.click(PLAYER, shown, "Pay") is None

    @rule()
    def back_up(self):
        self.saved = [archive.pack(d.db, d.now) for d in self.desks], self.granted, self.days_driven

    @rule()
    def restore(self):
        if self.saved:
            packed, self.granted, self.days_driven = self.saved
            for desk, backup in zip(self.desks, packed, strict=True):
                with archive.unpacked(backup) as (staged, _):
                    desk.run(REFEREE, lambda ctx: backups.replace_campaign(ctx, staged) or say(""))

    @rule()
    def restart(self):
        reopened = sqlite3.connect(":memory:", isolation_level=None)
        self.divided.db.backup(reopened)
        reopened.execute("PRAGMA foreign_keys = ON")
        self.divided.db = reopened

    @invariant()
    def the_ledger_adds_up_and_the_two_agree(self):
        assert state(self.whole) == state(self.divided)
        audit(self.divided.db)
        years = self.days_driven // 365
        everyone = [each.character for each in self.divided.characters.everyone()]
        assert {each.age for each in everyone} == {33 + years}
        held = sum(each.credits for each in everyone)
        assert held == len(CAST) * (OPENING + years * PENSION) + self.granted
        query = "SELECT total(amount) FROM ledger WHERE reason LIKE 'Wages%' AND amount > 0"
        query += " UNION ALL SELECT total(credits) FROM arrears"
        wages = sum(total for (total,) in self.divided.db.execute(query))
        assert wages == 2 * 700 * (self.days_driven // 28)


TestTwoCampaigns = TwoCampaigns.TestCase
TestTwoCampaigns.settings = settings(settings.default, max_examples=25, stateful_step_count=25)


def test_a_released_campaign_owes_nothing_for_the_time_before_the_upgrade():
    desk = Desk()
    packed = (RELEASED / "1" / "campaign.crewbook").read_bytes()
    with archive.unpacked(packed) as (staged, _), desk.db:
        desk.db.execute("BEGIN")
        archive.replace_with(desk.db, staged)
    ages = {each.id: each.character.age for each in desk.characters.party()}
    (wages,) = desk.db.execute("SELECT sum(wage) FROM hands").fetchone()
    desk.run(REFEREE, clock.clock, None, "27d", None)
    assert desk.db.execute("SELECT * FROM arrears").fetchall() == []
    desk.run(REFEREE, clock.clock, None, "338d", None)
    assert desk.db.execute("SELECT sum(credits) FROM arrears").fetchone() == (13 * wages,)
    aged = {each.character.age - ages[each.id] for each in desk.characters.party() if ages[each.id]}
    assert aged == {1}
    audit(desk.db)
