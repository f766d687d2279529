"""Taking a character away, as JSON, text or a PDF."""

import re
import unicodedata
from typing import Any, Literal

from msgspec import json

from bot.actions import access
from bot.actions.turn import Turn
from bot.message import File, Message, Outcome
from bot.render.story import chapters
from bot.render.text import bold, lines, small
from bot.store import careers
from bot.store.characters import Dossier
from rules.career.events import Event

Form = Literal["json", "text", "pdf", "public"]
_ABOUT: dict[Form, str] = {
    "json": "The JSON file imports back whole, here or on any server.",
    "text": "The text block is for forums.",
    "pdf": "The personnel record shows every number: keep it to yourself.",
    "public": "The public record holds only what the table may know.",
}


def file_stem(name: str) -> str:
    unaccented = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"\W+", "-", unaccented).strip("-").lower() or "character"


def json_file(name: str, content: object) -> File:
    return File(f"{name}.json", lambda: json.format(json.encode(content), indent=2) + b"\n")


def exported(turn: Turn, dossier: Dossier, history: list[Event]) -> dict[str, Any]:
    from bot.sheets.writer import as_json

    cover = {flag: True for flag in ("undercover", "rank_is_secret") if getattr(dossier, flag)}
    return as_json(dossier.character, history, turn.centre.ratings(dossier)) | cover


def export(turn: Turn, form: Form | None, character: str | None) -> Outcome:
    """Anyone may have the public record of a character whom they know of."""
    from bot.sheets.writer import as_text

    dossier = access.find(turn, character)
    stem, card = file_stem(dossier.name), access.card(turn, dossier)

    def public_pdf() -> bytes:
        from bot.drawing.personnel import public_record

        return public_record(card)

    files: dict[Form, File] = {}
    if form != "public":
        person, whole = (
            access.own(turn, dossier).character,
            access.card(turn, dossier, private=True),
        )
        history = careers.history(turn.db, dossier.id)

        def private_pdf() -> bytes:
            from bot.drawing.personnel import private_record

            return private_record(whole, person, chapters(history))

        files = {
            "json": json_file(stem, exported(turn, dossier, history)),
            "text": File(f"{stem}.txt", as_text(person, whole.ratings).encode),
            "pdf": File(f"{stem}.pdf", private_pdf),
        }
    files["public"] = File(f"{stem}-public.pdf", public_pdf)
    forms = [form] if form else list(files)
    text = lines(bold(dossier.name), *(small(_ABOUT[each]) for each in forms))
    return Outcome(Message(text, files=[files[each] for each in forms]))
