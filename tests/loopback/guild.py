"""A guild, its channels, and what its members can do."""

from tests.loopback import payloads
from tests.loopback.interaction import Interaction
from tests.loopback.payloads import EPHEMERAL, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
_ATTACHMENT = 11


class Channel:
    def __init__(self, discord):
        self.id = snowflake()
        self.messages = {}
        self.refusal = None  # the code of the 403 that the bot gets here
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
    def reading(self):
        return f"GET /channels/{self.id}/messages"

    @property
    def posting(self):
        return f"POST /channels/{self.id}/messages"


class Guild:
    def __init__(self, discord, guild_id):
        self.discord, self.id = discord, guild_id
        self.members, self.channels, self.manager_role = {}, [], snowflake()
        self.starport, self.bar = self._add_channel("starport"), self._add_channel("bar")
        self.screen = self._add_channel("behind-the-screen", hidden=True)
        self.referee = self.join(manages=True)

    def _add_channel(self, name, **how):
        channel = Channel(self.discord)
        channel.payload = payloads.text_channel(channel.id, self.id, name, **how)
        self.channels.append(channel)
        return channel

    def delete(self, channel):
        self.channels.remove(self.discord.channels.pop(channel.id))
        self.discord.gateway.broadcast(self.id, "CHANNEL_DELETE", channel.payload)

    def join(self, user_id=None, *, manages=False):
        member = Member(self, user_id or snowflake(), manages)
        self.members[member.id] = member
        return member

    @property
    def payload(self):
        roles = [
            payloads.role(self.id, "@everyone", payloads.EVERYONE),
            payloads.role(self.manager_role, "Referee", payloads.MANAGER),
        ]
        return payloads.guild(self.id, self.referee.id, roles, [c.payload for c in self.channels])


class Member:
    """Each method makes an interaction, which is sent when it is awaited."""

    def __init__(self, guild, user_id, manages):
        self.guild, self.id, self.channel = guild, user_id, guild.starport
        self.payload = payloads.member(payloads.user(user_id), [guild.manager_role] * manages)
        self.payload["permissions"] = str(payloads.MANAGER if manages else payloads.EVERYONE)

    @property
    def dms(self):
        return self.guild.discord.dms(self.id)

    def _interaction(self, kind, data, clicked=None):
        guild, channel = self.guild, self.channel
        payload = payloads.interaction(kind, data, guild.id, channel.payload, self.payload)
        return Interaction(guild.discord, channel, payload, clicked)

    def _command(self, name, values, focused=None):
        """Typed by the commands that the bot has synced, so an unknown option is an error."""
        top, *rest = name.split()
        (command,) = [each for each in self.guild.discord.commands if each["name"] == top]
        data = level = {"id": command["id"], "name": top, "type": 1}
        for word in rest:
            (command,) = [each for each in command["options"] if each["name"] == word]
            level["options"] = [{"name": word, "type": command["type"]}]
            (level,) = level["options"]
        kinds = {option["name"]: option["type"] for option in command["options"]}
        level["options"] = []
        for key, value in values.items():
            if kinds[key] == _ATTACHMENT:
                attachment = self.guild.discord.attach(*value)
                value = attachment["id"]
                data["resolved"] = {"attachments": {value: attachment}}
            focus = {"focused": True} if key == focused else {}
            level["options"].append({"name": key, "type": kinds[key], "value": value} | focus)
        return data

    def slash(self, command, /, **options):
        return self._interaction(COMMAND, self._command(command, options))

    def suggest(self, command, option, /, **filled):
        return self._interaction(
            AUTOCOMPLETE, self._command(command, {option: ""} | filled, focused=option)
        )

    def click(self, shown, route, *values):
        """The first control on `route` in what `shown` showed. A menu defaults to its first."""
        message, control = shown.control(route)
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if values or "options" in control:
            data["values"] = list(map(str, values)) or [control["options"][0]["value"]]
        return self._interaction(COMPONENT, data, message)

    def submit(self, shown, text):
        modal = shown.response
        fields = [
            {"type": label["type"], "id": 1, "component": label["component"] | {"value": text}}
            for label in modal["components"]
        ]
        return self._interaction(
            MODAL_SUBMIT, {"custom_id": modal["custom_id"], "components": fields}
        )
