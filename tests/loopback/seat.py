"""A player with a character, ready to sit tests."""

from tests.loopback.books import SKILL, Books
from tests.loopback.waiting import until

FEE, PAY = 50, "Pay .* and sit"
DICE = "at the testing centre"  # the heading of the exact result


class Seat:
    def __init__(self, bot, guild=None, name="Kira Voss"):
        self.guild = guild or bot.discord.add_guild()
        self.name, self.player = name, self.guild.join()
        self.books = Books(bot.data_dir, self.guild)

    async def take(self):
        sheet = {"upp": "7A8B95", "skills": f"{SKILL}-3, Medical-2, Gambling-2", "credits": 10**9}
        saved = await self.player.slash("character create", name=self.name, **sheet)
        assert "Saved" in saved.text
        return self

    def move_to(self, channel):
        self.player.channel = self.guild.referee.channel = channel

    def test(self, level="D", specialty=SKILL):
        return self.player.slash("rces test", specialty=specialty, level=level)

    def check(self, **options):
        return self.player.slash("check", skill=SKILL, **options)

    async def charge_for_tests(self):
        """Under Mid 1201 every test has a fee, and none is refunded."""
        await self.guild.referee.slash("referee settings", policy="mid")
        await self.guild.referee.slash("rces recommend", applicant=self.name)

    async def paid_test(self, specialty=SKILL):
        """The click that pays. Its result is announced in an ordinary message."""
        await self.charge_for_tests()
        return self.player.click(await self.test(specialty=specialty), PAY)

    async def hears_the_dice(self, interaction):
        await until(lambda: any(DICE in told for told in (interaction.text, *self.player.dms.said)))

    async def is_announced(self, results=1):
        await until(lambda: self.books.announced.total() >= results)
