"""What can be told among other words with no label: a sum, an age, terms served, a death."""

import re

from bot.sheets.amounts import MONEY, NUMBER, YEARLY

FACT = re.compile(
    rf"(?P<pension>{MONEY}|(?<![\w,.]){NUMBER}(?={YEARLY}))"
    rf"(?:(?:{YEARLY})? (?:in )?(?:annual )?(?:pension|retirement(?: pay)?)|{YEARLY})"
    rf"|(?P<credits>{MONEY})"
    r"|\baged?[ \t-]{0,20}+(?P<age>\d{1,3})\b(?![.,]\d)(?: years(?: old)?)?"
    r"|\b(?P<years>\d{1,3})(?:[ -](?:years?|yrs?\.?)[ -]old| ?y/?o)\b"
    r"|(?<![\w.-])(?P<terms>\d\d?)[ -]terms?\b(?![ \t]{1,20}+\d\d?$)"
    r"|\bterms (?P<served>\d\d?)\b|(?P<status>†)",
    re.IGNORECASE,
)
DEATH = re.compile(
    r"(?:dead|deceased|kia|killed|†)$|(?:dead|deceased|kia) ?[(,-]"
    r"|died\b|(?:killed|death|dead|deceased) (?:in|by|on|during|at)\b",
    re.IGNORECASE,
)
# Words that make a sentence, or tell of the past. No name has them, and no skill.
NARRATIVE = re.compile(
    r"\b(?:is|was|were|has|had|have|his|her|their|with|for|to|at|in|on|by|when|who|but"
    r"|he|she|they|him|under|served|met)\b(?![-'’])"
    r"|(?i:\b(?:roll(?:ed|s)|starting|initial|original|before|after|learn(?:ed|t)|gained|improved"
    r"|trained|received|acquired|promoted|enlisted|term \d\d?)\b)"
)
_FIELDS = {"years": "age", "served": "terms"}


def facts_in(text: str) -> list[tuple[str, str]]:
    """Each fact's field, and its value."""
    named = ((fact.lastgroup or "", fact) for fact in FACT.finditer(text))
    return [(_FIELDS.get(name, name), fact[name]) for name, fact in named]


def facts_masked(text: str) -> str:
    """With bars over each fact, so that all else keeps its place."""
    return FACT.sub(lambda fact: "|" * len(fact[0]), text)
