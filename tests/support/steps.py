"""Steps at the table that the tests of several commands share."""

import copy

import discord

from tests.support.table import Person


def purses(table, *names):
    return [table.dossier(name).character.credits for name in names or ("Kira Voss", "Odile Marsh")]


async def crewed(table):
    """Kira commands. Odile draws Cr2,000 a month, and Ada, an NPC, Cr1,000."""
    await table.ann.create(credits=10_000)
    await table.bob.create("Odile Marsh")
    await table.referee("referee npc", statblock="Ada Quill 777777")
    await table.ann("ship create", name="Beowulf")
    await table.referee("referee clock", advance="20 days")
    for name in ("Odile", "Ada"):
        await table.referee("ship assign", character=name, post="Security")
    await table.ann("ship wage", character="Odile", credits=2000)


def back_room(table, *readers, bot_too=True):
    unseen, seen = (discord.PermissionOverwrite(view_channel=each) for each in (False, True))
    overwrites = {table.guild.default_role: unseen, table.referee.actor: seen}
    bot = table.bot.get_guild(table.guild.id).me
    overwrites |= dict.fromkeys((bot, *readers) if bot_too else readers, seen)
    return table.guild.create_text_channel("back-room", overwrites=overwrites)


def in_channel(table, channel, number=1):
    """The same people at the same server, in another channel."""
    there = copy.copy(table)
    there.channel, there.number = channel, number
    for name, person in vars(table).items():
        if isinstance(person, Person):
            setattr(there, name, copy.copy(person))
            getattr(there, name).table = there
    return there


async def start_campaign(table, name="Deep Range", number=2):
    """A second campaign, whose `referee` has no rights in the first. `manager` made it."""
    there = in_channel(table, table.guild.create_text_channel("deep-range"), number)
    there.manager, there.referee = there.referee, Person(there, f"gm{number}")
    seen = await there.manager("campaign create", name=name, referee=there.referee.actor)
    assert "begins in" in seen.private, seen.private
    return there


def credits_of(table):
    return table.dossier().character.credits


def fix(table, outcome, when, specialty="Pilot", **options):
    return table.referee(
        "fix-test", character="Kira", specialty=specialty, outcome=outcome, when=when, **options
    )


async def open_matter(table, name="Kira Voss"):
    return await (await table.referee("referee log")).pick(name)


async def backup_of(table, **options):
    seen = await table.referee("referee backup", **options)
    assert not seen.public
    return seen.read(*seen.files)
