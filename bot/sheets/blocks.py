"""Stat blocks: where each character begins, and which line names them."""

import re
from itertools import pairwise

from bot.sheets import scores
from bot.sheets.block import Block, is_name_line, stray_upp
from bot.sheets.draft import bounded
from bot.sheets.facts import FACT, NARRATIVE
from bot.sheets.labels import is_filler
from bot.sheets.layout import WORD, Line
from bot.sheets.lines import read_lines
from bot.sheets.reading import Reading
from bot.sheets.scores import Scores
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
    starts = [_after_preamble(lines, min(names[0] or 0, anchors[0]))]
    for (previous, anchor), name in zip(pairwise(anchors), names[1:], strict=True):
        starts.append(_start(lines, previous, anchor if name is None else min(name, anchor), lead))
    spans = zip(pairwise([*starts, len(lines)]), anchors, names, strict=True)
    readings = [
        Block(lines[start:end], lines[anchor], None if name is None else lines[name]).read(edition)
        for (start, end), anchor, name in spans
    ]
    preamble = [line.text for line in lines[: starts[0]] if not is_filler(line.text)]
    readings[0].unread = bounded(readings[0].unread + preamble)
    return readings


def _after_preamble(lines: list[Line], name: int) -> int:
    """Paragraphs above the first name that open with no label are about something else."""
    openings = [index for index, line in enumerate(lines[: name + 1]) if line.gap]
    is_own = (i for i in openings if not (lines[i].parts and lines[i].parts[0][0] is None))
    return next(is_own, openings[-1])


def _is_mention(line: Line) -> bool:
    """Whether a line only speaks of scores, as "Rolled: 7A7966" and "Code: 123456" do."""
    clause = next((item for item in items(line.text) if scores.first_at(item) is not None), "")
    before = clause[: scores.first_at(clause)] if len(line.scores) > 2 else clause
    is_code = len(line.parts) == 1 and _LABELLED_CODE.fullmatch(line.parts[0][1])
    return bool(is_code or NARRATIVE.search(FACT.sub("", before)))


def _differ(one: Scores, other: Scores) -> bool:
    return any(one.get(name, value) != value for name, value in other.items())


def _score_sets(lines: list[Line], strictly: bool) -> list[tuple[list[int], Scores]]:
    """Scores may come one to a line. A second Str begins a new set; any other clash is stray."""
    sets: list[tuple[list[int], Scores]] = []
    for index, line in enumerate(lines):
        line.is_mention = strictly and bool(line.scores) and _is_mention(line)
        if line.is_mention or not line.scores:
            continue
        if not sets or "Str" in line.scores.keys() & sets[-1][1].keys():
            sets.append(([], {}))
        places, held = sets[-1]
        line.is_mention = _differ(held, line.scores)
        if not line.is_mention:
            places.append(index)
            held |= line.scores
    return sets


def _anchors(lines: list[Line], strictly: bool) -> list[int]:
    """The line on which each character's scores begin.

    Scores in a sentence or a history count only where the text has no others.
    """
    anchors: list[int] = []
    held: Scores = {}
    for places, given in _score_sets(lines, strictly):
        line, anchor = lines[places[0]], lines[anchors[-1]] if anchors else None
        since = lines[anchors[-1] + 1 if anchors else 0 : places[0] + 1]
        is_named = _is_named(since)
        is_aside = line.aside and not (anchor and line.aside.number < anchor.number)
        is_past = (is_aside and not (is_named and len(given) > 5)) or (
            anchor and _lacks_a_name(lines[: anchors[0] + 1], anchor, since)
        )
        if (strictly and is_past) or (anchor and len(given) < 4):
            for index in places:
                lines[index].is_mention = _differ(held, lines[index].scores) or bool(is_aside)
        elif not (anchor and _is_restated(anchor, line, _differ(held, given), is_named)):
            if anchor and not strictly and not is_named:
                raise Refusal(
                    f"Lines {anchor.number} and {line.number} give different scores. "
                    "Keep only the present ones."
                )
            anchors.append(places[0])
            held = given
    return anchors


def _lacks_a_name(first: list[Line], anchor: Line, since: list[Line]) -> bool:
    """Where the first character has a name, scores with none are more of the last one's story."""
    is_alike = since[-1].has_upp == anchor.has_upp
    return is_alike and not any(map(is_name_line, reversed(since))) and _is_named(first)


def _is_named(lines: list[Line]) -> bool:
    """Whether the scores on the last of these lines come with a name of their own."""
    alike = [line for line in lines if line.aside in (None, lines[-1].aside)]
    marked = [line for line in alike if line.has("name") or (line.gap and not line.aside)]
    return any(map(is_name_line, lines[-2:] + marked))


def _is_restated(anchor: Line, line: Line, differs: bool, is_named: bool) -> bool:
    """A sheet may give its scores as a UPP and spelt out too, or repeat them alone on a line."""
    if line.has_upp != anchor.has_upp:
        return not (differs and is_named)
    return not (differs or is_named or any(WORD.search(text) for _, text in line.parts))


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
