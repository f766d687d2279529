"""Whatever is done in whatever order, money and ratings follow from the history."""

import json

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.actions.campaign import settings as setting
from bot.actions.characters import saving
from bot.actions.downtime import clock, money
from bot.actions.fixes import fixing
from bot.actions.ratings import granting, sitting
from bot.store.audit import audit
from tests.support.desk import PLAYER, REFEREE, Desk

OPENING = 1500
specialties = st.sampled_from(["Pilot", "Pilot", "Medical"])
levels = st.sampled_from("DCBA")


class Campaign(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 99))
    def begin(self, seed):
        self.desk, self.gifts = Desk(seed), 0
        self.desk.run(PLAYER, saving.create, "Kira", "777777", "Pilot-3", None, OPENING)
        self.desk.run(REFEREE, granting.rating, "Kira", "Service", "D", "")

    @rule(specialty=specialties, level=levels, lucky=st.booleans())
    def sit(self, specialty, level, lucky):
        self.desk.luck.scripts = [[] if lucky else [1] * 20]
        asked = self.desk.run(PLAYER, sitting.test, specialty, level, None)
        if asked and not asked.public:
            self.desk.click(PLAYER, asked.reply, "Pay")

    @rule(
        specialty=specialties,
        decree=st.sampled_from(["pass", "fail", "roll", "undo"]),
        when=st.sampled_from(["next", "last", "last"]),
        level=st.none() | levels,
        bribe=st.sampled_from([0, 0, 70]),
    )
    def fix(self, specialty, decree, when, level, bribe):
        terms = fixing.Terms(bribe)
        self.desk.run(REFEREE, fixing.fix_test, "Kira", specialty, decree, when, level, terms)

    @rule(hours=st.sampled_from([1, 71, 72, 500]), mode=st.sampled_from([None, "real", "manual"]))
    def move_the_clock(self, hours, mode):
        self.desk.now += 600
        self.desk.run(REFEREE, clock.clock, None, f"{hours}h", mode)

    @rule(policy=st.sampled_from(["early", "mid", "current"]))
    def change_policy(self, policy):
        self.desk.run(REFEREE, setting.change, {"policy": policy})

    @rule(amount=st.sampled_from([-400, 300]))
    def pay(self, amount):
        self.gifts += amount
        self.desk.run(REFEREE, money.referee_pays, amount, "Kira", None, False, "")

    @invariant()
    def money_and_ratings_follow_from_the_records(self):
        """Worked out from the raw rows, with none of the product's own folding."""
        sittings, bribes = {}, 0
        for id_, doc in self.desk.db.execute("SELECT id, doc FROM records ORDER BY id"):
            record = json.loads(doc)
            if record["record"] == "sitting":
                sittings[id_] = record
            elif record["record"] == "override":
                sittings[record["sitting_id"]]["verdict"] = record["verdict"]
            elif record["record"] == "bribe":
                bribes += record["credits"]
        kept = [s for s in sittings.values() if s["verdict"] == "fail" or not s.get("refundable")]
        kira = self.desk.characters.active(PLAYER)
        fees = sum(each.get("fee", 0) for each in kept)
        assert kira.character.credits == OPENING + self.gifts - bribes - fees
        for specialty in ("Pilot", "Medical"):
            own = [each for each in sittings.values() if each["specialty"] == specialty]
            passed = [each["level"] for each in own if each["verdict"] == "pass"]
            assert kira.standing(specialty).rating == min(passed, default=None)
            assert set(kira.standing(specialty).tried) == {each["level"] for each in own}
        audit(self.desk.db)


TestCampaign = Campaign.TestCase
TestCampaign.settings = settings(settings.default, stateful_step_count=40)
