"""A guild, its channels, and what its members can do."""

import re

from discord import Permissions

from tests.loopback import payloads
from tests.loopback.faults import DMS_CLOSED, NO_ACCESS, NO_MUTUAL_GUILD
from tests.loopback.interaction import Interaction, Upload, controls_in
from tests.loopback.payloads import EPHEMERAL, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
_VIEW = Permissions(view_channel=True).value


class Channel:
    def __init__(self, discord):
        self.id = snowflake()
        self.messages = {}
        self.refusal = None  # the code of the 403 that the bot gets here
        self.app_permissions = payloads.EVERYONE
        self.payload = None
        discord.channels[self.id] = self

    def add(self, message):
        self.messages[int(message["id"])] = message
        return message

    def chatter(self, messages):
        talk = {"author": payloads.user(snowflake()), "content": "Who has the next watch?"}
        for _ in range(messages):
            self.add(payloads.message(self.id) | talk)

    @property
    def public(self):
        return [each for each in self.messages.values() if not each["flags"] & EPHEMERAL]

    @property
    def said(self):
        return [message["content"] for message in self.public]

    @property
    def text(self):
        return "\n".join(self.said)

    def controls(self, label):
        """The latest first."""
        return controls_in(self.public[::-1], label)

    @property
    def reading(self):
        return f"GET /channels/{self.id}/messages"

    @property
    def posting(self):
        return f"POST /channels/{self.id}/messages"


class Guild:
    def __init__(self, discord, guild_id, has_bot):
        self.discord, self.id, self.has_bot = discord, guild_id, True
        self.members, self.channels = {}, []
        self.places = []  # with threads, and the channels that have been deleted
        self.manager_role = payloads.role(snowflake(), "Referee", payloads.MANAGER)
        self.starport, self.bar = self.add_channel("starport"), self.add_channel("bar")
        self.screen = self.add_channel("behind-the-screen", [payloads.APPLICATION_ID])
        if not has_bot:
            self.remove_bot()
        self.referee = self.join(manages=True)

    def add_channel(self, name, readers=None):
        channel = Channel(self.discord)
        channel.payload = payloads.text_channel(channel.id, self.id, name, readers)
        if readers is not None and payloads.APPLICATION_ID not in readers:
            channel.refusal, channel.app_permissions = NO_ACCESS, payloads.EVERYONE & ~_VIEW
        self.channels.append(channel)
        self.places.append(channel)
        return channel

    def hidden_channel(self, *reader_ids):
        """Commands work in it, whether or not the bot is among those who see it."""
        channel = self.add_channel("crew-quarters", reader_ids)
        self.discord.gateway.broadcast(self.id, "CHANNEL_CREATE", channel.payload)
        return channel

    def private_thread(self):
        """One that the bot was never added to. Its permissions are the parent's, and hide that."""
        thread = Channel(self.discord)
        thread.payload = payloads.private_thread(thread.id, self.starport.payload, self.referee.id)
        thread.refusal = NO_ACCESS
        self.places.append(thread)
        return thread

    def add_bot_to(self, thread):
        thread.refusal = None
        self.discord.gateway.broadcast(self.id, "THREAD_CREATE", thread.payload)

    def remove_bot(self):
        """The app's commands stay."""
        self.has_bot = False
        for channel in self.channels:
            channel.refusal, channel.app_permissions = NO_ACCESS, payloads.REPLYING
        self.discord.gateway.broadcast(self.id, "GUILD_DELETE", {"id": str(self.id)})

    def delete(self, channel):
        self.channels.remove(self.discord.channels.pop(channel.id))
        self.discord.gateway.broadcast(self.id, "CHANNEL_DELETE", channel.payload)

    def join(self, user_id=None, *, manages=False):
        member = Member(self, user_id or snowflake(), manages)
        self.members[member.id] = member
        if not self.has_bot:
            member.dms.refusal = NO_MUTUAL_GUILD
        return member

    @property
    def payload(self):
        roles = [payloads.role(self.id, "@everyone", payloads.EVERYONE), self.manager_role]
        return payloads.guild(self.id, self.referee.id, roles, [c.payload for c in self.channels])


class Member:
    """Each method makes an interaction, which is sent when it is awaited."""

    def __init__(self, guild, user_id, manages):
        self.guild, self.id, self.channel = guild, user_id, guild.starport
        self.payload = payloads.member(payloads.user(user_id), [guild.manager_role["id"]] * manages)
        self.payload["permissions"] = str(payloads.MANAGER if manages else payloads.EVERYONE)

    @property
    def dms(self):
        return self.guild.discord.dms(self.id)

    def close_dms(self):
        self.dms.refusal = DMS_CLOSED

    def _interaction(self, kind, data, clicked=None):
        guild, channel = self.guild, self.channel
        payload = payloads.interaction(
            kind, data, guild.id, channel.payload, self.payload, channel.app_permissions
        )
        return Interaction(guild.discord, channel, payload, clicked)

    def _sent_as(self, value, data):
        """A file, member, channel or role goes by its id, and is described in `data`."""
        match value:
            case Upload():
                described = {"attachments": self.guild.discord.attach(*value)}
            case Member():
                described = {"users": value.payload["user"], "members": value.payload}
            case Channel():
                described = {"channels": value.payload | {"permissions": str(payloads.MANAGER)}}
            case dict():
                described = {"roles": value}
            case _:
                return value
        id_ = next(iter(described.values()))["id"]
        for kind, payload in described.items():
            data.setdefault("resolved", {}).setdefault(kind, {})[id_] = payload
        return id_

    def _command(self, name, values, focused=None):
        """Typed by the commands that the bot has synced, so an unknown one is a LookupError."""
        top, *rest = name.split()
        synced = self.guild.discord.commands
        command = _by_name([*synced[None], *synced.get(self.guild.id, ())])[top]
        data = level = {"id": command["id"], "name": top, "type": 1}
        for word in rest:
            command = _by_name(command["options"])[word]
            level["options"] = [{"name": word, "type": command["type"]}]
            (level,) = level["options"]
        options = _by_name(command["options"])
        level["options"] = [
            {"name": key, "type": options[key]["type"], "value": self._sent_as(value, data)}
            | ({"focused": True} if key == focused else {})
            for key, value in values.items()
        ]
        return data

    def slash(self, command, /, **options):
        return self._interaction(COMMAND, self._command(command, options))

    def suggest(self, command, option, /, **filled):
        return self._interaction(
            AUTOCOMPLETE, self._command(command, {option: ""} | filled, focused=option)
        )

    def click(self, shown, label="", pick=""):
        """The first control in `shown` whose label matches. In a menu, `pick` does likewise."""
        assert shown.controls(label), f"no {label} control on: {shown.text}"
        message, control = shown.controls(label)[0]
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if "options" in control:
            matching = [o["value"] for o in control["options"] if re.search(pick, o["label"])]
            data["values"] = [matching[0]]
        elif pick:
            data["values"] = [self._sent_as(pick, data)]
        return self._interaction(COMPONENT, data, message)

    def submit(self, shown, text):
        modal = shown.response
        fields = [
            {"type": label["type"], "id": 1, "component": label["component"] | {"value": text}}
            for label in modal["components"]
        ]
        data = {"custom_id": modal["custom_id"], "components": fields}
        return self._interaction(MODAL_SUBMIT, data, shown.clicked)


def _by_name(things):
    return {each["name"]: each for each in things}
