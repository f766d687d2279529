"""What an action has to say, and to whom, as plain data."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

MOST_OPTIONS = 25  # in a menu, or in the suggestions for an option


def route(name: str, *arguments: object) -> str:
    """A control's id: the click that it makes, with all that the click needs after a restart."""
    return ":".join([name, *map(str, arguments)])


class Button(Struct, frozen=True, tag=True):
    label: str
    route: str
    style: Literal["primary", "plain", "good", "danger"] = "plain"


class Option(Struct, frozen=True):
    label: str
    value: str
    note: str = ""
    chosen: bool = False


class Menu(Struct, frozen=True, tag=True):
    """The values picked are added to the route's arguments."""

    placeholder: str
    route: str
    options: Sequence[Option] = ()
    most: int = 1
    of: Literal["options", "roles", "channels"] = "options"


Row = Sequence[Button] | Menu


class File(Struct, frozen=True):
    """`make` runs after the commit and off the event loop."""

    name: str
    make: Callable[[], bytes]
    alt: str = ""


class Message(Struct, frozen=True):
    text: str
    rows: Sequence[Row] = ()
    files: Sequence[File] = ()


class PublicMessage(Message, frozen=True):
    """Made only by `bot.render.public`, which is given no secrets."""


class Letter(Struct, frozen=True):
    """A DM. `again` is the command that shows it once more."""

    user_id: int
    text: str
    again: str


class Notice(Struct, frozen=True):
    """For the referee channel or, if `urgent` and there is none, a referee's DMs."""

    message: Message
    channel_id: int | None
    role_id: int | None
    referee_id: int | None
    urgent: bool


class Outcome(Struct, frozen=True):
    """With no `reply`, `public` answers the command, and so shows its options to the table."""

    reply: Message | None = None  # to the caller alone
    public: PublicMessage | None = None
    letter: Letter | None = None
    notices: Sequence[Notice] = ()
    in_place: bool = True  # a click's reply replaces the private message that was clicked
    settles: bool = False  # the buttons of a shared message that was clicked are done with


def say(text: str, *rows: Row) -> Outcome:
    return Outcome(Message(text, rows))
