"""Stat blocks: where each character begins, and which line names them."""

import re
from itertools import pairwise

from bot.sheets import scores
from bot.sheets.block import Block, is_name_line, stray_upp
from bot.sheets.facts import FACT, NARRATIVE
from bot.sheets.layout import Line
from bot.sheets.lines import read_lines
from bot.sheets.reading import Reading
from bot.sheets.text import check_count, items
from rules.character import Edition
from rules.refusal import Refusal

_SCORES_FIRST = re.compile(r"(?:upp|str)\W(?!.*name)", re.IGNORECASE)
_LABELLED_CODE = re.compile(r"[^:|]{1,40}: ?\|")


def read_blocks(text: str, edition: Edition) -> list[Reading]:
    lines = read_lines(text)
    anchors = _anchors(lines, strictly=True) or _anchors(lines, strictly=False)
    if not anchors:
        raise Refusal(next(filter(None, map(stray_upp, lines)), scores.NO_UPP))
    check_count(len(anchors))
    names = _name_lines(lines, anchors)
    lead = lines[: min(names[0] or 0, anchors[0])]
    starts = [0]
    for (previous, anchor), name in zip(pairwise(anchors), names[1:], strict=True):
        starts.append(_start(lines, previous, anchor if name is None else min(name, anchor), lead))
    spans = zip(pairwise([*starts, len(lines)]), anchors, names, strict=True)
    return [
        Block(lines[start:end], lines[anchor], None if name is None else lines[name]).read(edition)
        for (start, end), anchor, name in spans
    ]


def _is_mention(line: Line) -> bool:
    """Whether a line only speaks of scores, as "Rolled: 7A7966" and "Code: 123456" do."""
    clause = next((item for item in items(line.text) if scores.first_at(item) is not None), "")
    before = clause[: scores.first_at(clause)] if len(line.scores) > 2 else clause
    is_code = len(line.parts) == 1 and _LABELLED_CODE.fullmatch(line.parts[0][1])
    return bool(is_code or NARRATIVE.search(FACT.sub("", before)))


def _anchors(lines: list[Line], strictly: bool) -> list[int]:
    """The line on which each character's scores begin.

    Scores in a sentence or a history count only where the text has no others.
    """
    anchors: list[int] = []
    held: scores.Scores = {}
    seen: set[tuple[bool, str]] = set()  # a sheet may give its scores as a UPP and spelt out too
    last = -1
    for index, line in enumerate(lines):
        if not line.scores:
            continue
        between = lines[last + 1 : index + 1]
        is_named = any(map(is_name_line, between[-2:])) or any(x.has("name") for x in between)
        is_aside = line.aside and not (anchors and line.aside.number < lines[anchors[-1]].number)
        given = {(line.has_upp, name) for name in line.scores if name != "Psi"}
        differs = any(held.get(name, value) != value for name, value in line.scores.items())
        is_whole = len({name for near in lines[index : index + 6] for name in near.scores}) > 3
        repeats = is_whole and (len(given & seen) > 2 or (False, "Str") in given & seen)
        is_repetition = len(given) > 5 and not differs and not is_named
        is_first = len(given) > 2 or "Str" in line.scores
        is_another = differs and is_whole and is_first and any(map(is_name_line, between))
        is_stray = differs and len(given) < 3 and not (is_another or repeats)
        is_past = is_aside and not (is_named and is_whole and is_first)
        line.is_mention = is_stray or (strictly and (bool(is_past) or _is_mention(line)))
        if line.is_mention or not given:
            continue
        if not anchors or (repeats and not is_repetition) or is_another:
            if anchors and not strictly and not is_named:
                raise Refusal(
                    f"Lines {lines[last].number} and {line.number} give different scores. "
                    "Keep only the present ones."
                )
            anchors.append(index)
            held, seen = {}, set()
        held |= line.scores
        seen |= given
        last = index
    return anchors


def _name_lines(lines: list[Line], anchors: list[int]) -> list[int | None]:
    def best(span: range) -> int | None:
        named = [index for index in span if is_name_line(lines[index])]
        # A line in an aside names someone if their scores follow at once, or if no other does.
        own = [index for index in named if not lines[index].aside or index in span[:2]]
        labelled = [index for index in own or named if lines[index].has("name")]
        opening = [i for i in own if lines[i].gap or lines[i].depth or i == span[0]]
        ranked = labelled or opening or own
        # Words that follow labelled scores are more likely a remark.
        return min(
            ranked, key=lambda index: bool(_SCORES_FIRST.match(lines[index].text)), default=None
        )

    before = [range(anchor, previous, -1) for previous, anchor in pairwise([-1, *anchors])]
    after = [
        range(anchor, min(anchor + 2, end)) for anchor, end in pairwise([*anchors, len(lines)])
    ]
    names_follow = best(before[0]) is None and best(after[0]) is not None
    return [best(span) for span in (after if names_follow else before)]


def _start(lines: list[Line], previous: int, first: int, lead: list[Line]) -> int:
    """Takes in the labelled lines above a name, if the first character had the same ones."""
    labels = {line.parts[0][0] for line in lead if line.parts} - {None}
    while first - 1 > previous and (parts := lines[first - 1].parts) and parts[0][0] in labels:
        labels.remove(parts[0][0])
        first -= 1
    return first
