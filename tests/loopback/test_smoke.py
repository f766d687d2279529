"""With CREWBOOK_PYTHON set, this is the test of an installed wheel."""

from tests.loopback.books import reconcile


async def test_a_player_enlists_sits_a_test_and_posts_a_certificate(bot, seat):
    enlisted = await seat.guild.join().slash("enlist", name="Dov Haran", auto=True)
    assert enlisted.controls("(?i)story")

    await seat.hears_the_dice(await seat.test())
    await seat.player.slash("rces ratings")
    await reconcile(bot, seat.books)

    assert len(seat.books.sittings) == 1
    assert any("Dov Haran" in text for text in seat.guild.starport.said)
    (picture,) = [file for each in seat.guild.starport.public for file in each["attachments"]]
    assert bot.discord.files[int(picture["id"])].startswith(b"\x89PNG")
