"""Our plain messages, in the form that discord.py sends."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord

from bot.message import Button, File, Menu, Message, Row
from bot.render.text import clip, split

_STYLES = {"primary": 1, "plain": 2, "good": 3, "danger": 4}
_MENUS = {"options": 3, "roles": 6, "channels": 8}
# One thread each, so that drawing cannot crowd out the event loop, nor a PDF hold up a picture.
workshop = ThreadPoolExecutor(1, thread_name_prefix="workshop")
_bindery = ThreadPoolExecutor(1, thread_name_prefix="bindery")


def _button(button: Button) -> dict[str, Any]:
    label, style = clip(button.label, 80), _STYLES[button.style]
    return {"type": 2, "style": style, "label": label, "custom_id": button.route}


def _menu(menu: Menu) -> dict[str, Any]:
    placeholder = clip(menu.placeholder, 150)
    payload = {"type": _MENUS[menu.of], "custom_id": menu.route, "placeholder": placeholder}
    if menu.of == "channels":
        return payload | {"channel_types": [discord.ChannelType.text.value]}
    if menu.of == "roles":
        return payload
    options = [
        {"label": clip(option.label, 100), "value": option.value, "default": option.chosen}
        | ({"description": clip(option.note, 100)} if option.note else {})
        for option in menu.options
    ]
    return payload | {"options": options, "min_values": 1, "max_values": menu.most}


def _row(row: Row) -> dict[str, Any]:
    parts = [_menu(row)] if isinstance(row, Menu) else list(map(_button, row))
    return {"type": 1, "components": parts}


class _Controls(discord.ui.View):
    """Only a layout. Clicks are routed by their ids, so discord.py keeps nothing."""

    def __init__(self, message: Message) -> None:
        super().__init__(timeout=None)
        self._layout = list(map(_row, message.rows))

    def to_components(self) -> list[dict[str, Any]]:
        return self._layout

    def is_finished(self) -> bool:
        return True


async def _made(file: File) -> discord.File:
    worker = _bindery if file.name.endswith(".pdf") else workshop
    content = await asyncio.get_running_loop().run_in_executor(worker, file.make)
    return discord.File(io.BytesIO(content), file.name, description=clip(file.alt, 1024) or None)


async def parts(message: Message) -> list[dict[str, Any]]:
    """Keyword arguments for each message needed. Controls and files go with the last."""
    found: list[dict[str, Any]] = [{"content": text} for text in split(message.text)]
    if message.rows:
        found[-1]["view"] = _Controls(message)
    if message.files:
        found[-1]["files"] = [await _made(file) for file in message.files]
    return found


def weight(part: dict[str, Any]) -> int:
    return sum(len(file.fp.getbuffer()) for file in part.get("files", ()))


def as_edit(part: dict[str, Any]) -> dict[str, Any]:
    files = part.get("files", [])
    return {"content": part["content"], "view": part.get("view"), "attachments": files}
