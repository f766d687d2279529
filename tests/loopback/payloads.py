"""The JSON that Discord sends, with the fields that it really includes."""

import time
from datetime import UTC, datetime
from itertools import count

from discord import Permissions
from discord.utils import DISCORD_EPOCH

FILE_LIMIT = 10 * 2**20
EPHEMERAL, LOADING = 64, 128
EVERYONE = Permissions.text().value & ~Permissions(manage_messages=True).value
MANAGER = EVERYONE | Permissions(manage_guild=True).value
_JOINED = "2024-05-01T18:00:00.000000+00:00"
_increments = count()


def snowflake():
    return (time.time_ns() // 10**6 - DISCORD_EPOCH) << 22 | next(_increments) % 2**22


def user(user_id):
    name = f"user{user_id % 10**6}"
    return {
        "id": str(user_id), "username": name, "global_name": name.title(), "discriminator": "0",
        "avatar": f"{user_id:032x}", "avatar_decoration_data": None, "public_flags": 0,
        "primary_guild": None,
    }  # fmt: skip


APPLICATION_ID = 1_200_000_000_000_000_001
BOT = user(APPLICATION_ID) | {"username": "Crewbook", "bot": True}
APPLICATION = {
    "id": BOT["id"], "name": "Crewbook", "description": "", "icon": None, "bot_public": True,
    "bot_require_code_grant": False, "owner": user(APPLICATION_ID + 1), "verify_key": "0" * 64,
    "flags": 0,
}  # fmt: skip


def member(person, role_ids=()):
    return {
        "user": person, "roles": list(map(str, role_ids)), "joined_at": _JOINED, "nick": None,
        "avatar": None, "banner": None, "premium_since": None, "deaf": False, "mute": False,
        "pending": False, "flags": 0, "communication_disabled_until": None,
    }  # fmt: skip


def role(role_id, name, permissions):
    return {
        "id": str(role_id), "name": name, "permissions": str(permissions), "position": 0,
        "color": 0, "colors": {"primary_color": 0}, "hoist": False, "managed": False,
        "mentionable": False, "flags": 0,
    }  # fmt: skip


def text_channel(channel_id, guild_id, name, *, hidden=False):
    view = str(Permissions(view_channel=True).value)
    denial = {"id": str(guild_id), "type": 0, "allow": "0", "deny": view}
    for_the_bot = {"id": str(APPLICATION_ID), "type": 1, "allow": view, "deny": "0"}
    return {
        "id": str(channel_id), "guild_id": str(guild_id), "type": 0, "name": name, "position": 0,
        "permission_overwrites": [denial, for_the_bot] if hidden else [], "topic": None,
        "nsfw": False, "parent_id": None, "last_message_id": None,
        "rate_limit_per_user": 0, "flags": 0,
    }  # fmt: skip


def guild(guild_id, owner_id, roles, channels):
    return {
        "id": str(guild_id), "name": "The Reformation Coalition", "owner_id": str(owner_id),
        "unavailable": False, "joined_at": _JOINED, "large": False, "member_count": 8,
        "roles": roles, "channels": channels, "members": [member(BOT)], "threads": [],
        "emojis": [], "stickers": [], "features": [], "presences": [], "voice_states": [],
        "preferred_locale": "en-US", "verification_level": 0, "premium_tier": 0, "icon": None,
    }  # fmt: skip


def message(channel_id):
    return {
        "id": str(snowflake()), "channel_id": str(channel_id), "type": 0, "author": BOT,
        "content": "", "components": [], "attachments": [], "embeds": [], "flags": 0,
        "timestamp": datetime.now(UTC).isoformat(), "edited_timestamp": None, "tts": False,
        "mentions": [], "mention_roles": [], "mention_everyone": False, "pinned": False,
    }  # fmt: skip


def interaction(kind, data, guild_id, channel, caller):
    return {
        "type": kind, "data": data, "version": 1, "application_id": BOT["id"], "context": 0,
        "guild": {"id": str(guild_id), "locale": "en-US", "features": []},
        "guild_id": str(guild_id),
        "channel_id": channel["id"], "channel": channel, "member": caller, "locale": "en-GB",
        "guild_locale": "en-US", "app_permissions": str(EVERYONE), "entitlements": [],
        "authorizing_integration_owners": {"0": str(guild_id)}, "attachment_size_limit": FILE_LIMIT,
    }  # fmt: skip
