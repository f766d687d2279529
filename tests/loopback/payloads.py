"""The JSON that Discord sends, with the fields that it really includes."""

import time
from datetime import UTC, datetime
from itertools import count

from discord import Permissions
from discord.utils import DISCORD_EPOCH

FILE_LIMIT = 10 * 2**20
EPHEMERAL, LOADING = 64, 128
_MODERATING = Permissions(manage_messages=True, manage_threads=True)
EVERYONE = (Permissions.text() | Permissions(view_channel=True)).value & ~_MODERATING.value
# All that an app has where its bot user is not a member.
REPLYING = Permissions(attach_files=True, embed_links=True, use_external_emojis=True).value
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


def text_channel(channel_id, guild_id, name, readers=None):
    """With `readers`, only those members see it."""
    view = str(Permissions(view_channel=True).value)
    denial = {"id": str(guild_id), "type": 0, "allow": "0", "deny": view}
    grants = [{"id": str(id_), "type": 1, "allow": view, "deny": "0"} for id_ in readers or ()]
    return {
        "id": str(channel_id), "guild_id": str(guild_id), "type": 0, "name": name, "position": 0,
        "permission_overwrites": [] if readers is None else [denial, *grants], "topic": None,
        "nsfw": False, "parent_id": None, "last_message_id": None,
        "rate_limit_per_user": 0, "flags": 0,
    }  # fmt: skip


def private_thread(thread_id, parent, owner_id):
    return {
        "id": str(thread_id), "guild_id": parent["guild_id"], "type": 12, "name": "a quiet word",
        "parent_id": parent["id"], "owner_id": str(owner_id), "last_message_id": None,
        "message_count": 0, "member_count": 2, "rate_limit_per_user": 0, "flags": 0,
        "thread_metadata": {
            "archived": False, "auto_archive_duration": 1440, "archive_timestamp": _JOINED,
            "locked": False, "invitable": True,
        },
    }  # fmt: skip


def guild(guild_id, owner_id, roles, channels):
    return {
        "id": str(guild_id), "name": "The Reformation Coalition", "owner_id": str(owner_id),
        "joined_at": _JOINED, "large": False, "member_count": 8,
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


def interaction(kind, data, guild_id, channel, caller, app_permissions):
    return {
        "type": kind, "data": data, "version": 1, "application_id": BOT["id"], "context": 0,
        "guild": {"id": str(guild_id), "locale": "en-US", "features": []},
        "guild_id": str(guild_id),
        "channel_id": channel["id"], "channel": channel, "member": caller, "locale": "en-GB",
        "guild_locale": "en-US", "app_permissions": str(app_permissions), "entitlements": [],
        "authorizing_integration_owners": {"0": str(guild_id)}, "attachment_size_limit": FILE_LIMIT,
    }  # fmt: skip
