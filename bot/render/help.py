"""The guide that /help shows."""

from bot.render.controls import Button, Control, batched
from bot.render.message import Message

PAGES = {
    "Start": """### Crewbook
The table learns **Pilot B**. Only you and the referee learn **Pilot-3**.
1. Roll up a Psionic Guardian with `/enlist`, or bring any character with `/character import`.
2. Earn ratings with `/rces apply`, or one at a time with `/rces test`.
3. Show them off with `/rces ratings`, and crew a ship with `/ship create` and `/hire`.

Your numbers come by DM, and are always in `/character sheet` and `/rces history`.
-# The Guardian article's tables are lost, so careers use Crewbook's stand-ins, not the author's.
-# From articles by James Ramsay and by Paul Walker with TNEDiaspora. An unofficial fan work.""",
    "Characters": """### Characters
`/enlist` starts a career, or picks up your unfinished one. `auto` makes every choice for you.
`expanded` serves the Navy, Army, Marines, Scouts or Merchants year by year.
`/character create` takes a name, a UPP and skills. `/character import` takes a pasted stat \
block, a Foundry actor or a spreadsheet.
`/character sheet` shows the numbers, life story and ledger, to you alone.
`/character list`, `switch`, `edit`, `export`, `retire` and `delete` look after the rest.
`/privacy` exports or erases your data.""",
    "Adventure": """### The adventure
`/check` rolls a skill, a characteristic or a bare `target`. The table sees only success or \
failure, and with `secret` nothing at all.
`/roll` throws any dice, such as 2D, D66 or 4d6kh3.
`/psi use` spends points on a power, and `/psi status` shows what each costs and when they return.
`/hurt` and `/heal` keep your current scores. The table learns only a word.
-# Many of Book 3's figures for powers are from memory. A referee with the book can mend them.""",
    "Downtime": """### Between adventures
`/status` shows the date, the world, and which ships may lift.
`/train` shows what you could learn, how long it takes, and which rating it opens.
`/pay` gives another character credits or possessions.
`/ship payroll` shows the wages that are due, and `/ship wage` sets one.
Wounds, psionic points, courses and talents follow the game clock. Age, pensions and wages move \
only when the referee moves it.""",
    "Ratings": """### Ratings
Ratings run from **E** up to **A**. Any skill at 0 holds E. D and C need skill 1, B needs 2 and \
A needs 3.
A test is ten rolls, passed on seven. Your first try at each level is free. Later tries wait 72 \
hours and cost a fee, which a pass refunds. Your referee may have set other terms.
`/rces odds` shows your exact chances and what you would pay.
`/rces recommend` vouches for another character.
`/rces bribe` makes the referee an offer, in private.""",
    "Ships": """### Ships
`/ship create` makes your character a captain.
`/ship assign` offers a post to a character. `/ship remove` and `/ship disband` end it.
`/hire` opens the hiring hall, which has new faces each game week.
`/ship roster` shows the crew's ratings, and the gaps.
`/ship clearance` says whether you may lift: that takes Pilot B and Ship's Engineering B, unless \
the referee says otherwise.""",
    "Referee": """### Refereeing
`/referee settings` sets the referee role and every option. The defaults play well.
`/referee log` holds every test and edit, and the bribes and flags that wait for you.
`/fix-test` declares, rolls or undoes a result. The table sees an ordinary test.
`/referee call` asks the table for a check, and `party` shows everyone's numbers.
`/referee arrive`, `clock`, `starport`, `minimum` and `npc` run the world.
`/referee rating`, `credits`, `bar` and `member` act on a character.
`/referee tables` loads your own tables, such as the article's.
`/referee backup` and `restore` keep the campaign safe.
`/campaign create` starts another game on this server, with `bind`, `unbind`, `referee`, `list` \
and `end`.""",
}
_TABS_A_ROW = 3  # as many as a phone shows


class ShowHelp(Control, frozen=True):
    page: str = "Start"


def page(shown: ShowHelp) -> Message:
    tabs = [
        Button(tab, ShowHelp(tab), "primary" if tab == shown.page else "secondary") for tab in PAGES
    ]
    return Message(PAGES.get(shown.page, PAGES["Start"]), batched(tabs, _TABS_A_ROW))
