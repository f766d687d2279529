"""One character's stat block. What is known decides; the rest is reported, and never guessed at."""

import re
from functools import partial
from itertools import groupby

from bot.sheets import scores
from bot.sheets.amounts import whole
from bot.sheets.draft import Draft
from bot.sheets.facts import DEATH, FACT, NARRATIVE, facts_in, facts_masked
from bot.sheets.headings import career_in, phrases
from bot.sheets.labels import NAME_PARTS, UNUSED, is_filler
from bot.sheets.layout import Line
from bot.sheets.lines import LISTS, SKILL_LISTS
from bot.sheets.reading import Reading
from bot.sheets.skills import first_skill, is_possession, read_skills
from bot.sheets.text import EDGES, at, items
from rules.character import Edition
from rules.refusal import Refusal
from rules.vocabulary import spelling

_HYPHENATED = re.compile(r"[^\W\d][^\d]{2,60}-\d\d?")
_UNKNOWN_LABEL = re.compile(r"([^\d:|]{1,40}):")
_GAP = re.compile(r"[|\t]|   ")
_AFTER_NUMBER = re.compile(
    rf"{_GAP.pattern}|[,;] "
    r"|(?<=\d) (?!Credit|Years|Terms$)(?=\(|\d\d? terms?|[A-Z][a-z]{2}|Cr ?\d)"
)
_NEAR_UPP = re.compile(r"\b(?=[A-F]{0,4}\d)(?:[\dA-F]{5}|[\dA-F]{7})\b(?!-)")
_NUMBERS = ("age", "terms", "credits", "pension")
_ENDS = dict.fromkeys(_NUMBERS, _AFTER_NUMBER)
_ENDS["service"] = re.compile(rf"{_GAP.pattern}|[,;] | \(")


def _before_skills(text: str) -> tuple[str, str]:
    cut = first_skill(text)
    return (text, "") if cut is None else (text[:cut], text[cut:])


def is_name_line(line: Line) -> bool:
    if line.has("name", NAME_PARTS[0]):
        return True
    if not line.parts or line.parts[0][0] or line.text.endswith(":"):
        return False
    words, skills = _before_skills(FACT.sub("|", line.parts[0][1]))
    found = phrases(words)
    if not line.scores and (skills or (found and NARRATIVE.search(found[0].text))):
        return False
    return any("name" in phrase.fields for phrase in found)


def stray_upp(line: Line) -> str | None:
    """The complaint against a code that is a digit short of a UPP, or a digit over."""
    unlabelled = "|".join(text for label, text in line.parts if label is None)
    if line.scores or not (found := _NEAR_UPP.search(FACT.sub("", unlabelled))):
        return None
    return f"Line {line.number}: {found[0]} is not a UPP, which has six digits. A sum needs Cr."


def _is_skill_list(item: str, among_skills: bool) -> bool:
    entries, unread = read_skills(item)
    if not entries or unread:
        return False
    is_known = any(spelling(typed).known for typed, _ in entries)
    return among_skills or is_known or bool(_HYPHENATED.fullmatch(item))


def _has_sum(text: str) -> bool:
    return any(field in ("credits", "pension") for field, _ in facts_in(text))


def _is_price(item: str) -> bool:
    """Among other words a sum may mean anything, as in "Rifle Cr200". Beside terms, it is cash."""
    return _has_sum(item) and not any(field == "terms" for field, _ in facts_in(item))


def _is_understood(text: str) -> bool:
    return all(phrase.fields and "name" not in phrase.fields for phrase in phrases(text))


def _opens_remark(item: str) -> bool:
    label = _UNKNOWN_LABEL.match(item)
    is_unknown = label and not is_filler(label[1]) and not career_in(label[1])
    is_remark = is_unknown or (NARRATIVE.search(FACT.sub("", item)) and not _is_understood(item))
    return bool(is_remark)


class Block:
    def __init__(self, lines: list[Line], anchor: Line, name_line: Line | None) -> None:
        self.lines, self.anchor, self.name_line = lines, anchor, name_line
        self.draft = Draft()
        self.in_skills = False
        # If the skills have a heading, "Training: Pilot 0" elsewhere is only a remark.
        self.lists_skills = any(line.has("skills") for line in lines)

    def read(self, edition: Edition) -> Reading:
        own, asides = self._sorted()
        if any(line.has("name", NAME_PARTS[0]) for line in own):
            self.name_line = None
        stray = None
        for line in own:
            self.in_skills &= not line.gap
            if self.draft.levels["skills"] and (is_name_line(line) or line.text[:3] == "UPP"):
                stray = stray or stray_upp(line)
            self._read_line(line)
            if stray and self.in_skills:  # they would be added to the character above
                raise Refusal(stray)
        self._read_asides(asides)
        with at(f"Line {self.anchor.number}"):
            return self.draft.finish(edition)

    def _sorted(self) -> tuple[list[Line], list[Line]]:
        """The lines about the character as they are now, and those about the past or others."""
        own: list[Line] = []
        asides: list[Line] = []
        other_scores = None
        for line in self.lines:
            if (
                line.is_mention
                and len(line.scores) > 2
                and any(first_skill(x.text) is not None for x in own)
            ):
                other_scores = line  # what follows goes with them
            heading = line.aside or other_scores
            # An aside that was still open when this character began does not hold them.
            is_over = heading and (
                heading.number < self.lines[0].number
                or heading.number <= self.anchor.number <= line.number
            )
            line.aside = None if is_over or line is self.name_line else heading
            (asides if line.aside or line.is_mention else own).append(line)
        return own, asides

    def _read_asides(self, lines: list[Line]) -> None:
        """An aside may fill a gap with a line that is plainly one field. It overrules nothing."""
        given = self.draft.given()
        for heading, group in groupby(lines, key=lambda line: line.aside or line):
            unread = []
            for line in group:
                fields = {label or _plain_field(text) for label, text in line.parts}
                if (
                    line.is_mention
                    or fields & {*given, *UNUSED, None}
                    or (line.scores and "name" in given)
                ):
                    unread.append(line)
                else:
                    self._read_line(line)
            if more := sum(line is not heading for line in unread):
                self.draft.unread.append(f"{heading.text} (and {more} more under it)")
            elif unread:
                self.draft.unread.append(heading.text)

    def _read_line(self, line: Line) -> None:
        with at(f"Line {line.number}"):
            scores.merge(self.draft.scores, line.scores)
            for label, text in line.parts:
                was_in_skills, self.in_skills = self.in_skills, label in SKILL_LISTS
                if label is None:
                    self._read_unlabelled(line, text, was_in_skills)
                elif label in UNUSED:
                    self.draft.unread.append(text.strip(EDGES))
                elif label in LISTS:
                    self._read_list(label, text)
                else:
                    self._read_single(line, label, text)

    def _read_single(self, line: Line, label: str, text: str) -> None:
        """The value runs to the next gap or fact, and whatever follows is unlabelled."""
        if label not in _NUMBERS:
            text = self._without_facts(text).strip(" |")
        value, *rest = _ENDS.get(label, _GAP).split(text, 1)
        take = self.draft.take_styled_name if label == "name" else partial(self.draft.take, label)
        take(value.rstrip(" ,;(/·•-" + ")" * ("(" not in value)))
        self._read_unlabelled(line, "".join(rest), among_skills=False)

    def _read_list(self, label: str, text: str) -> None:
        for item in items(text):
            if _has_sum(item) and not phrases(FACT.sub("|", item)):
                self._without_facts(item)
            elif label in SKILL_LISTS and not NARRATIVE.search(item):
                for piece in self._without_facts(item).split("|"):
                    self.draft.take("possessions" if is_possession(piece) else label, piece)
            elif label == "possessions" and whole(item):
                self.draft.unread.append(f"{item} (cash? Put Cr before it)")
            elif label == "possessions" and _HYPHENATED.fullmatch(item) and first_skill(item) == 0:
                self.draft.unread.append(f"{item} (a skill, or a possession?)")
            else:
                self.draft.take(label, item)

    def _read_unlabelled(self, line: Line, text: str, among_skills: bool) -> None:
        first = next(iter(items(text)), "")
        is_skill = (among_skills or not self.lists_skills) and _is_skill_list(first, among_skills)
        if line is self.name_line or line.scores:
            words, skills = _before_skills(facts_masked(text))
            self._without_facts(text[: len(words)])
            self._read_words(line, words)
            if skills:
                self._read_items(line, text[len(words) :], among_skills=True)
        elif not is_skill and _opens_remark(first):
            self.draft.unread.append(text.strip(EDGES))
        else:
            self._read_items(line, text, among_skills)

    def _read_items(self, line: Line, text: str, among_skills: bool) -> None:
        for item in items(text):
            bare = FACT.sub("|", item)
            words, skills = _before_skills(bare)
            is_doubtful = skills or _is_price(item) or NARRATIVE.search(words)
            if _is_skill_list(bare, among_skills or self.in_skills):
                self.in_skills = True
                self._read_list("skills", item)
            elif is_doubtful and not _is_understood(words):
                self.draft.unread.append(item)
            else:
                among_skills = self.in_skills = False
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
            first, *rest = phrase.fields.get("name", "-").split()
            if len(rest) > 1 and phrase.fields.keys() == {"service", "name"}:
                self.draft.unread.append(f"{first} (a rank? It was kept in the name)")

    def _without_facts(self, text: str) -> str:
        for field, value in facts_in(text):
            self.draft.take(field, value)
        return FACT.sub("|", text)


def _plain_field(text: str) -> str | None:
    if all(_is_skill_list(item, among_skills=False) for item in items(text)):
        return "skills"
    return "status" if DEATH.match(text) else None
