"""Lists of skills, from "Pilot-2 Engnrng 1" to "Engineer (M-drive 2, power 1)"."""

import re
from typing import NamedTuple

from bot.sheets.facts import NARRATIVE
from bot.sheets.labels import UNUSED, field_named
from bot.sheets.text import EDGES, items
from rules.specialties import fold
from rules.vocabulary import is_skill, spelling, words

_LEVEL = r"(?P<level>\d\d?)(?!\w|[.,]\d|-\d)"
_ENTRY = re.compile(
    r"(?P<name>[^\d()]{1,80}+)(?:\((?P<before>[^()]{1,200}+)\)[\s:=+-]{0,20}+)?"
    rf"(?:{_LEVEL}(?:/\d\d?\b)?"  # The New Era adds skill and attribute after a slash
    r"(?: ?\((?P<after>[^()]{1,200}+)\)| ?[:/] ?(?P<tail>[^\d()]{1,60}+)$)?)?"
)
_NOISE = re.compile(r"\((?:DM ?)?[+-]\d\)|\b(?:level|lvl)\b(?= ?\d)", re.IGNORECASE)
_ZERO_G = re.compile(r"(?<![\w-])0-?G\b", re.IGNORECASE)
_LEVELLED = re.compile(rf"(?<![\d.]){_LEVEL}")
_WORD_START = re.compile(r"(?<![^\W_])[^\W\d_]")
_BREAK = re.compile(r"[\d,;|·•]")
_BEFORE_LEVEL = EDGES + "+("
_POSSESSION = re.compile(
    r"(?:\d\d? ?)?(?:(?:high|mid|middle|low) ?(?:passage|psg)s?|tas(?: member(?:ship)?)?"
    r"|travell?ers?['’]?s? aid(?: society)?|free trader|scout ship|ship shares?)"
    r"[ (:-]{0,3}\d?\d?\)?"
    r"|[^\d]{2,60}(?:[ (][x×] ?\d\d?|[ (]\d\d?[x×]|[ (]TL[ -]?\d\d?)\)?|\d\d? ?[x×] [^\d]{2,60}",
    re.IGNORECASE,
)
_COUNT = re.compile(r"(?:^|[ (])(?:[x×]|TL)$", re.IGNORECASE)
_NOT_A_BRANCH = re.compile(r"\b(?:[x×]|TL)[ -]?\d|\b\dd\d?\b", re.IGNORECASE)  # or damage dice
_LEVEL_FIRST = re.compile(r"([0-4]): (\D+)")
_LEVEL_LAST = re.compile(
    r"(?:skills:? )?([^\d:]+?)[ ,(-]{1,4}all (?:at )?(?:level[ -])?([0-4])\)?\.?", re.IGNORECASE
)
_BOOKKEEPING = re.compile(
    r"\b(?:levels?|points?|total|limit|max(?:imum)?|spent|left|remaining|page|rank|terms?|dm"
    r"|ally|contact|enemy|rival|shares?|passages?|armou?r|protection)\b",
    re.IGNORECASE,
)


class Entry(NamedTuple):
    typed: str
    level: int


def read_skills(text: str) -> tuple[list[Entry], list[str]]:
    """The skills in a list, and the parts of it that are not a name with a level."""
    entries: list[Entry] = []
    unread = []
    for item in items(_ZERO_G.sub("Zero-G", _NOISE.sub("", text))):
        start = 0
        while (found := _ENTRY.match(item, start)) and (more := _entries(found)):
            entries += more
            start = found.end()
        if rest := item[start:].strip(EDGES):
            unread.append(rest)
    return entries, unread


def is_branch(skill: str, typed: str) -> bool:
    known = words().branches.get(spelling(skill).name)
    return known is not None and fold(typed) in known.exact


def _entries(found: re.Match[str]) -> list[Entry]:
    name = found["name"].strip(_BEFORE_LEVEL).removeprefix("and ").removeprefix("& ")
    level, branches = found["level"], found["before"] or found["after"] or found["tail"] or ""
    if not _could_be_skill(name):
        return []
    if level is None and branches.isdecimal() and len(branches) < 3:
        return [Entry(name, int(branches))]
    if _NOT_A_BRANCH.search(branches) or (found["before"] and (found["after"] or found["tail"])):
        return []
    if _LEVELLED.search(branches):
        inner, unread = read_skills(branches)
        if not unread and (level is None or not found["before"]):
            own = [Entry(f"{name} ({branch})", its_level) for branch, its_level in inner]
            above = level and all(int(level) > entry.level for entry in own)
            return [Entry(name, int(level)), *own] if above else own
    if level is None or (found["tail"] and _is_other_skill(name, branches)):
        return []
    names = [f"{name} ({branch.strip(EDGES)})" for branch in items(branches)]
    return [Entry(each, int(level)) for each in names or [name]]


def _is_other_skill(name: str, tail: str) -> bool:
    return is_skill(tail) and not spelling(f"{name} {tail}").known


def _could_be_skill(name: str) -> bool:
    """An unknown name is a house skill, unless its words show it to be something else."""
    if not name[:1].isalpha() or _COUNT.search(name):
        return False
    if spelling(name).known:
        return True
    if ":" in name or len(name.split()) > 3 or field_named(name) in UNUSED:
        return False
    cuts = (word.start() for word in _WORD_START.finditer(name))
    lacks_a_level = any(is_skill(name[:cut]) and is_skill(name[cut:]) for cut in cuts)
    return not (lacks_a_level or _BOOKKEEPING.search(name) or NARRATIVE.search(name))


def is_possession(text: str) -> bool:
    """True of a mustering-out benefit, and of anything with a count or a tech level."""
    return bool(_POSSESSION.fullmatch(text.strip(EDGES)))


def with_level_label(line: str) -> str:
    """Other ways to write "Level 0: Medic, Steward", in that one."""
    if (found := _LEVEL_FIRST.fullmatch(line)) and is_skill(found[2].partition(",")[0]):
        return f"Level {line}"
    return f"Level {found[2]}: {found[1]}" if (found := _LEVEL_LAST.fullmatch(line)) else line


def as_branch(above: str, line: str, is_indented: bool) -> str | None:
    """The skill and level that a line gives, if it is a branch of the skill above it."""
    skill = above.strip("()").rstrip("0123456789" + EDGES)
    has_level = any(map(str.isdecimal, above))
    if not is_skill(skill) or (has_level and not is_indented):
        return None
    entries, unread = read_skills(line)
    is_nested = is_indented and not has_level
    are_branches = all(
        is_branch(skill, name) or (is_nested and not spelling(name).known) for name, _ in entries
    )
    if unread or not are_branches:
        return None
    return ", ".join(f"{skill} ({typed}) {level}" for typed, level in entries)


def first_skill(text: str) -> int | None:
    """Where the first known skill with a level begins, in text that may hold anything."""
    start = 0
    for level in _LEVELLED.finditer(text):
        start = max(start, level.start() - 80)
        start = max(start, text.rfind("|", start, level.start()) + 1)  # where a UPP or sum stood
        before = text[start : level.start()].rstrip(_BEFORE_LEVEL)
        for word in _WORD_START.finditer(before):
            name = before[word.start() :]
            # A near miss counts only at the start, where it cannot be somebody's surname.
            if is_skill(name.partition("(")[0]) or (
                not before[: word.start()].strip() and spelling(name).known
            ):
                return start + word.start()
        start = level.end()
    return None


def wraps(line: str, following: str) -> bool:
    """True if a line break falls inside one skill."""
    if line.count("(") > line.count(")") and following.count(")") > following.count("("):
        return True
    tail = _BREAK.split(line[-80:])[-1].rpartition(":")[2].strip()
    level = _LEVELLED.search(following[:80])
    if not tail[:1].isalpha() or not level:
        return False
    head = following[: level.start()].rstrip(_BEFORE_LEVEL)
    if head.startswith("("):
        return is_skill(tail) and head.endswith(")")
    return is_skill(tail + head)
