"""The personnel record's stationery: its pages, type and tables."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO
from math import ceil
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.enums import TA_CENTER, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    HRFlowable,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from bot.drawing.palette import GOLD, LEVEL_COLOURS, NIGHT, SILVER, UNLIT, WHITE
from bot.drawing.sunrise import SUN, ray_steps
from bot.drawing.typeface import outlines, printable
from bot.render.cards import ISSUER, Card

registerFont(outlines("Regular"))
registerFont(outlines("Bold"))

_PAGE_WIDTH, _PAGE_HEIGHT = A4
_MARGIN = 40
_BANNER = 78
ROOM = _PAGE_WIDTH - 2 * _MARGIN

# Darker than the pictures' colours, to be read on white.
GREY, BRASS, RULE = "#5d6980", "#8f6408", "#cfd6e3"
TINT, BAND = "#eef1f7", "#f8ebc8"

BODY = ParagraphStyle("body", fontName="Regular", fontSize=9.5, leading=12.5)
FAINT = BODY.clone("faint", textColor=GREY)
STRONG = BODY.clone("strong", fontName="Bold")
CENTRED = STRONG.clone("centred", alignment=TA_CENTER)
DICE = FAINT.clone("dice", fontSize=8.5, alignment=TA_RIGHT)
LABEL = FAINT.clone("label", fontSize=7.5, leading=10)
FIGURE = STRONG.clone("figure", fontSize=13, leading=16)
NAME = STRONG.clone("name", fontSize=25, leading=29, spaceAfter=3)
CAREER = BODY.clone("career", fontSize=12, leading=16, textColor=BRASS)
_HEADING = STRONG.clone("heading", fontSize=10, textColor=BRASS)

Command = tuple[Any, ...]  # of a reportlab TableStyle
FLUSH: Command = ("LEFTPADDING", (0, 0), (-1, -1), 0)


def text(words: str, style: ParagraphStyle = BODY) -> Paragraph:
    """The only way that words reach a Paragraph, which would read them as markup."""
    return Paragraph(escape(printable(words)), style)


def table(rows: Sequence[list[Any]], widths: Sequence[float], *style: Command) -> Table:
    everywhere = ((0, 0), (-1, -1))
    base: list[Command] = [
        ("FONTNAME", *everywhere, "Regular"),
        ("VALIGN", *everywhere, "TOP"),
        ("TOPPADDING", *everywhere, 1.5),
        ("BOTTOMPADDING", *everywhere, 1.5),
    ]
    return Table(rows, widths, style=[*base, *style], hAlign="LEFT")


def columns(entries: Sequence[str], across: int) -> list[Flowable]:
    """A list to be read downwards, or nothing if it is empty."""
    depth = ceil(len(entries) / across)
    padded = [*entries, *[""] * (depth * across - len(entries))]
    rows = [[text(entry) for entry in padded[row::depth]] for row in range(depth)]
    return [table(rows, [ROOM / across] * across, FLUSH)] if rows else []


def section(heading: str, *contents: Flowable, keep: int = 70) -> list[Flowable]:
    """Nothing if it has no contents. It starts a new page when less than `keep` is left."""
    if not contents:
        return []
    rule = HRFlowable("100%", 0.8, color=BRASS, spaceBefore=2, spaceAfter=5)
    return [Spacer(0, 11), CondPageBreak(keep), text(heading.upper(), _HEADING), rule, *contents]


def bind(card: Card, marking: str, contents: list[Flowable]) -> bytes:
    """The finished file, with `marking` on every page."""
    file = BytesIO()
    title = f"{printable(card.name)} · Personnel record"
    pages = [
        PageTemplate(
            "first",
            [_frame(_BANNER + 14)],
            onPage=partial(_banner, card, marking),
            onPageEnd=partial(_footer, card, marking),
            autoNextPageTemplate="later",
        ),
        PageTemplate("later", [_frame(0)], onPageEnd=partial(_footer, card, marking)),
    ]
    BaseDocTemplate(
        file,
        pagesize=A4,
        pageTemplates=pages,
        title=title,
        subject=marking,
        author="Crewbook",
        creator="Crewbook",
        initialFontName="Regular",
        invariant=True,
    ).build(contents)
    return file.getvalue()


def _frame(headroom: float) -> Frame:
    foot = _MARGIN + 12
    return Frame(_MARGIN, foot, ROOM, _PAGE_HEIGHT - _MARGIN - foot - headroom, 0, 0, 0, 0)


def _banner(card: Card, marking: str, canvas: Canvas, _: BaseDocTemplate) -> None:
    canvas.saveState()
    canvas.translate(_MARGIN, _PAGE_HEIGHT - _MARGIN - _BANNER)
    canvas.setFillColor(NIGHT)
    canvas.rect(0, 0, ROOM, _BANNER, stroke=0, fill=1)
    for words, y, font, size, colour in (
        (ISSUER, 54, "Bold", 10, GOLD),
        ("PERSONNEL RECORD", 30, "Bold", 20, WHITE),
        (marking.upper(), 15, "Regular", 7.5, SILVER),
    ):
        canvas.setFont(font, size)
        canvas.setFillColor(colour)
        canvas.drawString(18, y, words, charSpace=1.6)
    canvas.translate(ROOM - 80, 9)
    canvas.scale(61, 61)
    canvas.setFillColor(GOLD if card.alive else SILVER)
    canvas.wedge(-SUN, -SUN, SUN, SUN, 0, 180, stroke=0, fill=1)
    for (first, *others), lit in ray_steps(card.ratings):
        path = canvas.beginPath()
        path.moveTo(*first)
        for corner in others:
            path.lineTo(*corner)
        canvas.setFillColor(LEVEL_COLOURS[lit] if lit else UNLIT)
        canvas.drawPath(path, stroke=0, fill=1)
    canvas.restoreState()


def _footer(card: Card, marking: str, canvas: Canvas, document: BaseDocTemplate) -> None:
    canvas.setFont("Regular", 7.5)
    canvas.setFillColor(GREY)
    canvas.drawString(_MARGIN, _MARGIN - 8, printable(card.name))
    canvas.drawRightString(_MARGIN + ROOM, _MARGIN - 8, f"{marking} · Page {document.page}")
