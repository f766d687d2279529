"""Stat blocks: where each character begins, and what its parts mean."""

import re
from itertools import pairwise

from bot.sheets import scores
from bot.sheets.draft import Draft
from bot.sheets.headings import is_benefit, phrases
from bot.sheets.lines import FACT, Line, read_lines
from bot.sheets.reading import Reading
from bot.sheets.skills import first_skill, read_skills
from bot.sheets.text import EDGES, at, check_count, items
from rules.character import Edition
from rules.refusal import Refusal
from rules.vocabulary import spelling

_HYPHENATED = re.compile(r"[^\W\d][^\d]{2,60}-\d\d?")
_PROSE = re.compile(r"\b[a-z]{2,}\b")
_GAP = re.compile(r"[|\t]|   ")
_AFTER_NUMBER = re.compile(
    rf"{_GAP.pattern}|[,;] "
    r"|(?<=\d) (?!Credit|Years|Terms$)(?=\(|\d\d? terms?|[A-Z][a-z]{2}|Cr ?\d)"
)
_NEAR_UPP = re.compile(r"\b(?=[A-F]{0,4}\d)(?:[\dA-F]{5}|[\dA-F]{7})\b(?!-)")
_NUMBERS = ("age", "terms", "credits", "pension")
_SINGLE = (*_NUMBERS, "name", "rank", "service", "arm", "edition")
_FACT_FIELDS = {"years": "age", "served": "terms"}


def read_blocks(text: str, edition: Edition) -> list[Reading]:
    lines = read_lines(text)
    anchors = _anchors(lines)
    if not anchors:
        scores.all_six({})
    check_count(len(anchors))
    names = _name_lines(lines, anchors)
    lead = lines[: min(names[0] or 0, anchors[0])]
    starts = [0]
    for (previous, anchor), name in zip(pairwise(anchors), names[1:], strict=True):
        starts.append(_start(lines, previous, anchor if name is None else min(name, anchor), lead))
    return [
        _Block(lines[start:end], None if name is None else lines[name]).read(edition)
        for (start, end), name in zip(pairwise([*starts, len(lines)]), names, strict=True)
    ]


def _anchors(lines: list[Line]) -> list[int]:
    """The line on which each character's scores begin."""
    anchors: list[int] = []
    held: scores.Scores = {}
    seen: set[tuple[bool, str]] = set()  # a sheet may give its scores as a UPP and spelt out too
    last = 0
    for index, line in enumerate(lines):
        if not (given := {(line.has_upp, name) for name in line.scores if name != "Psi"}):
            continue
        differs = any(held.get(name, value) != value for name, value in line.scores.items())
        repeats = len(given & seen) > 2 or (False, "Str") in given & seen
        between = lines[last + 1 : index + 1]
        is_another = differs and len(given) > 2 and any(map(_is_name_line, between))
        if not anchors or repeats or is_another:
            anchors.append(index)
            held, seen = {}, set()
        held |= line.scores
        seen |= given
        last = index
    return anchors


def _before_skills(text: str) -> tuple[str, str]:
    cut = first_skill(text)
    return (text, "") if cut is None else (text[:cut], text[cut:])


def _is_name_line(line: Line) -> bool:
    if line.has("name"):
        return True
    if not line.parts or line.parts[0][0] or line.text.endswith(":"):
        return False
    words, skills = _before_skills(FACT.sub("|", line.parts[0][1]))
    return (not skills or bool(line.scores)) and any("name" in p.fields for p in phrases(words))


def _name_lines(lines: list[Line], anchors: list[int]) -> list[int | None]:
    def best(span: range) -> int | None:
        if labelled := [index for index in span if lines[index].has("name")]:
            return labelled[0]
        named = [index for index in span if _is_name_line(lines[index])]
        opening = [i for i in named if lines[i].opens_paragraph or i in anchors_set]
        return next(iter(opening or named), None)

    anchors_set = set(anchors)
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


def _stray_upp(line: Line) -> str | None:
    if line.scores or not (found := _NEAR_UPP.search(FACT.sub("", line.parts[0][1]))):
        return None
    return f"Line {line.number}: {found[0]} is not a UPP, which has six digits. A sum needs Cr."


def _is_skill_list(item: str, in_skills: bool) -> bool:
    entries, unread = read_skills(item)
    if not entries or unread or is_benefit(item):
        return False
    unknown = [typed for typed, _ in entries if not spelling(typed).known]
    if any(len(typed.split()) > 3 or ":" in typed for typed in unknown):
        return False
    return in_skills or len(unknown) < len(entries) or bool(_HYPHENATED.fullmatch(item))


def _is_remark(item: str, words: str, skills: str) -> bool:
    """Among other words a level or a sum may mean anything: "Rifle Cr200" is not cash."""
    if all(phrase.fields and "name" not in phrase.fields for phrase in phrases(words)):
        return False
    return bool(
        skills or _PROSE.search(words) or any(fact["credits"] for fact in FACT.finditer(item))
    )


class _Block:
    def __init__(self, lines: list[Line], name_line: Line | None) -> None:
        self.lines = lines
        self.draft = Draft()
        self.name_line = None if any(line.has("name") for line in lines) else name_line
        self.in_skills = False

    def read(self, edition: Edition) -> Reading:
        stray = None
        for line in self.lines:
            self.in_skills &= not line.opens_paragraph
            if self.draft.levels["skills"] and line.parts and line.parts[0][0] is None:
                stray = stray or _stray_upp(line)
            with at(f"Line {line.number}"):
                scores.merge(self.draft.scores, line.scores)
                for label, text in line.parts:
                    self._read_part(line, label, text)
            if stray and self.in_skills:  # they would be added to the character above
                raise Refusal(stray)
        with at(f"Line {next(line.number for line in self.lines if line.scores)}"):
            return self.draft.finish(edition)

    def _read_part(self, line: Line, label: str | None, text: str) -> None:
        was_in_skills, self.in_skills = self.in_skills, label in ("skills", "talents")
        if label == "other":
            self.draft.unread.append(text.strip(EDGES))
        elif label is None:
            self._read_unlabelled(line, text, was_in_skills)
        elif label in _SINGLE:
            self._read_single(line, label, text)
        else:
            for item in items(text):
                self._read_item(label, item)

    def _read_single(self, line: Line, label: str, text: str) -> None:
        """The value runs to the next gap or fact, and whatever follows is unlabelled."""
        if label not in _NUMBERS:
            text = self._without_facts(text).strip(" |")
        gap = _AFTER_NUMBER if label in _NUMBERS else _GAP
        value, *rest = gap.split(text, 1)
        self.draft.take(label, value.rstrip(" ,;(/·•-"))
        self._read_unlabelled(line, "".join(rest), in_skills=False)

    def _read_item(self, label: str, item: str) -> None:
        if label in ("skills", "talents"):
            for piece in self._without_facts(item).split("|"):
                self.draft.take("possessions" if is_benefit(piece.strip()) else label, piece)
        elif FACT.fullmatch(item):
            self._without_facts(item)
        elif label == "possessions" and _HYPHENATED.fullmatch(item) and first_skill(item) == 0:
            self.draft.unread.append(f"{item} (a skill, or a possession?)")
        else:
            self.draft.take(label, item)

    def _read_unlabelled(self, line: Line, text: str, in_skills: bool) -> None:
        is_heading = line is self.name_line or bool(line.scores)
        for item in items(text):
            bare = FACT.sub("|", item)
            words, skills = _before_skills(bare)
            past_heading = self.in_skills or not is_heading
            if past_heading and _is_skill_list(bare, in_skills or self.in_skills):
                self.in_skills = True
                self._read_item("skills", item)
            elif not is_heading and (skills or bare != item) and _is_remark(item, words, skills):
                self.draft.unread.append(item)
            else:
                self._without_facts(item)
                self._read_words(line, words)
                self.in_skills |= bool(skills)
                self.draft.take("skills", skills)

    def _read_words(self, line: Line, text: str) -> None:
        for phrase in phrases(text):
            is_spare = "name" in phrase.fields and (
                line is not self.name_line or "name" in self.draft.facts
            )
            if is_spare or not phrase.fields:
                self.draft.unread.append(phrase.text)
                continue
            for field, value in phrase.fields.items():
                self.draft.take(field, value)

    def _without_facts(self, text: str) -> str:
        def take(fact: re.Match[str]) -> str:
            field = fact.lastgroup or ""
            self.draft.take(_FACT_FIELDS.get(field, field), fact[field])
            return "|"

        return FACT.sub(take, text)
