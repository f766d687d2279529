"""Places that the bot cannot post in, people that it cannot DM, and answers that are refused."""

import asyncio
from math import inf

from tests.loopback.books import reconcile
from tests.loopback.faults import BAD_BODY, DMS_TOO_FAST, NO_PERMISSION
from tests.loopback.seat import DICE, Seat
from tests.loopback.waiting import until


async def shut_out(bot):
    """A seat in each such place, by the words that name its cure."""
    hidden, thread = Seat(bot), Seat(bot)
    hidden.move_to(hidden.guild.hidden_channel())
    thread.move_to(thread.guild.private_thread())
    seats = {
        "View Channel": hidden,
        "Mention <@": thread,
        "oauth2/authorize": Seat(bot, bot.discord.add_guild(with_bot=False)),
    }
    return {cure: await seat.take() for cure, seat in seats.items()}


async def test_where_the_bot_cannot_post_tests_still_reach_the_table(bot):
    seats = (await shut_out(bot)).values()
    for seat in seats:
        picking = seat.player.click(await seat.player.slash("rces apply"), "Pick", "Pilot")
        await seat.hears_the_dice(await picking)
        await seat.is_announced()
        paying = await (await seat.paid_test("Medical"))
        await seat.is_announced(2)
        assert "could not" not in picking.text + paying.text
    await reconcile(bot, *(seat.books for seat in seats))


async def test_what_follows_from_a_secret_waits_and_the_cure_is_named(bot):
    seats = await shut_out(bot)
    for cure, seat in seats.items():
        check = await seat.check(dm=1)
        await until(lambda check=check: "could not post" in check.text)
        assert [each for each in seats if each in check.text] == [cure]
        assert not seat.player.channel.said

    seat = seats["Mention <@"]
    seat.guild.add_bot_to(seat.player.channel)
    await seat.is_announced()
    assert "interaction_metadata" not in seat.player.channel.public[0]


async def test_a_referees_click_is_never_traced_to_them(bot):
    seat = Seat(bot)
    seat.move_to(seat.guild.hidden_channel())
    await (await seat.take()).test()
    await seat.is_announced()
    fix, referee = (
        {"character": seat.name, "specialty": "Pilot", "when": "last"},
        seat.guild.referee,
    )
    await referee.slash("fix-test", **fix, outcome="pass")
    notice = await referee.click(await referee.slash("fix-test", **fix, outcome="fail"), "registry")
    await until(lambda: "could not post" in notice.text)
    assert len(seat.player.channel.said) == 1


async def test_an_offer_is_settled_where_the_bot_cannot_edit_messages(bot):
    captain = Seat(bot)
    hand = Seat(bot, captain.guild, "Dov Haran")
    quarters = captain.guild.hidden_channel()
    for seat in (captain, hand):
        seat.move_to(quarters)
        await seat.take()
    await captain.player.slash("ship create", name="Beowulf")
    offer = await captain.player.slash("ship assign", character=hand.name, post="Pilot")
    await hand.player.click(offer, "Sign on")
    await until(lambda: len(quarters.said) == 3)
    assert not any(message["components"] for message in quarters.public)


async def test_without_its_bot_user_a_referee_channel_is_refused_and_the_old_one_kept(bot):
    guild = bot.discord.add_guild()
    referee = guild.referee
    await referee.slash("referee settings", channel=guild.screen)
    guild.remove_bot()
    menu = await referee.click(await referee.slash("referee settings"), "Change", "channel")
    picked = await referee.click(menu, "channel", guild.bar)
    typed = await referee.slash("referee settings", channel=guild.bar)
    assert all("without its bot user" in each.text for each in (picked, typed))
    assert f"<#{guild.screen.id}>" in (await referee.slash("referee settings")).text


async def test_a_referee_channels_members_are_fetched_for_a_referee_only_and_in_time(bot, seat):
    guild = seat.guild
    channel = guild.hidden_channel(guild.referee.id)
    slow = bot.discord.inject(f"GET /guilds/{guild.id}/members", times=inf)
    assert "Only a referee" in (await seat.player.slash("referee settings", channel=channel)).text
    assert not slow.hits
    setting = guild.referee.slash("referee settings", channel=channel).send()
    await until(lambda: setting.acknowledged)
    slow.end()
    assert "cannot post there" in (await setting).text


async def test_a_closed_dm_is_not_tried_again_and_other_failures_are_not_called_closed(bot):
    closed, hurried = await Seat(bot).take(), await Seat(bot).take()
    closed.player.close_dms()
    bot.discord.inject(hurried.player.dms.posting, 400, DMS_TOO_FAST)
    for seat, cause in ((closed, "your DMs are closed"), (hurried, "too many DMs")):
        sitting = await seat.test()
        await seat.hears_the_dice(sitting)
        assert cause in sitting.text
    await bot.logged(f"code {DMS_TOO_FAST}")

    bot.discord.requests.clear()
    await closed.hears_the_dice(await closed.test(specialty="Medical"))
    assert not [call for call in bot.discord.requests if call.counted]
    await hurried.test(specialty="Medical")
    await until(lambda: hurried.player.dms.said)


async def test_when_an_answer_and_its_fallback_both_fail_the_player_is_told(bot):
    refused, dead = await Seat(bot).take(), await Seat(bot).take()
    sittings = refused.test(), dead.test()
    bot.discord.inject(sittings[0].answering, 400, BAD_BODY)
    sittings[1].deadline = 0
    for seat in (refused, dead):
        seat.guild.starport.refusal = NO_PERMISSION
    await asyncio.gather(*sittings)
    await until(lambda: "could not post" in sittings[0].text)
    await until(lambda: any("could not post" in text for text in dead.player.dms.said))
    await bot.idle()  # the two DMs are sent at once, and can arrive in either order
    assert any(DICE in text for text in dead.player.dms.said)


async def test_a_refused_answer_is_not_blamed_on_lateness_and_its_fields_are_logged(bot, seat):
    sheets = [seat.player.slash("character sheet") for _ in range(2)]
    bot.discord.inject(sheets[0].answering, 400, BAD_BODY)
    bot.discord.inject(sheets[1].answering, 403, NO_PERMISSION, times=inf)
    sheets[1].send()
    (dm,) = await until(lambda: seat.player.dms.said)
    for told in ((await sheets[0]).text, dm):
        assert "Discord refused" in told
        assert "7A8B95" in told
        assert "in time" not in told
    await bot.logged(f"code {BAD_BODY}, in content")


async def test_a_result_that_discord_will_never_take_holds_up_no_other(bot, seat):
    bot.discord.inject(seat.guild.starport.posting, 503, times=2)
    for dm in (20, -20):
        check = await seat.check(dm=dm)
        await until(lambda check=check: "could not post" in check.text)
    bot.discord.inject(seat.guild.starport.posting, 400, BAD_BODY)
    await seat.is_announced()
    assert seat.guild.starport.said[0].startswith("❌")


async def test_a_picture_on_a_slow_line_is_acknowledged_before_it_is_uploaded(bot, seat):
    bot.discord.uplink = 100_000
    certificate = await seat.player.slash("rces ratings")
    assert [(call.route, len(call.files)) for call in bot.discord.calls[-2:]] == [
        ("callback", 0),
        ("edit_original", 1),
    ]
    assert seat.guild.starport.public[-1]["attachments"] == certificate.messages[0]["attachments"]


async def test_a_private_word_never_fills_the_place_kept_for_a_public_picture(bot, seat):
    certificate, channel = seat.player.slash("rces ratings"), seat.guild.starport
    bot.discord.inject(certificate.answering, 400, taken=True)
    bot.discord.inject("PATCH /webhooks/", 413, 40005, times=inf)
    channel.refusal = NO_PERMISSION
    await certificate
    await bot.idle()
    assert "could not post" in certificate.text
    assert not channel.public
