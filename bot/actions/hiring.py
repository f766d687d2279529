"""The hiring hall, as a captain sees it."""

from bot.actions import access, crewing
from bot.actions.applicants import current_hall, is_current
from bot.actions.turn import Turn
from bot.message import Message, Outcome
from bot.render import hall as render
from bot.render import public
from bot.render.sheet import levels
from bot.render.text import bold, clip, dotted, plain, small
from bot.store import characters, ships
from bot.store.characters import Dossier
from rules.clock import WEEK
from rules.crews import post_for, trade
from rules.refusal import Refusal
from rules.specialties import Specialty, height, specialty_named


def _referee_note(dossier: Dossier) -> str:
    skills = plain(clip(levels(dossier.character.skills), 150))
    return small(
        dotted(f"🔒 `{dossier.character.upp}`", skills, "planted" if dossier.planted else None)
    )


def _show(turn: Turn, view: render.View) -> Outcome:
    hall = current_hall(turn)
    present = [(each, access.card(turn, each)) for each in characters.npcs(turn.db, "applicant")]
    if sought := view.specialty:
        present = [(dossier, card) for dossier, card in present if sought in card.ratings]
        present.sort(key=lambda each: -height(each[1].ratings[sought]))
    view = view._replace(page=min(view.page, max(len(present) - 1, 0) // render.PAGE))
    shown = [
        render.Applicant(dossier.id, card, _referee_note(dossier) if turn.is_referee else "")
        for dossier, card in present[view.page * render.PAGE :][: render.PAGE]
    ]
    renewal = hall.drawn_at + WEEK - turn.centre.now
    return Outcome(render.hall(view, shown, len(present), hall.starport, renewal))


def visit(turn: Turn, specialty: str | None, ship_name: str | None) -> Outcome:
    sought = specialty_named(specialty) if specialty else None
    commanded = ships.of_player(turn.db, turn.user_id, as_captain=True)
    ship_id = 0
    if ship_name or commanded or (turn.is_referee and len(ships.search(turn.db)) == 1):
        ship = crewing.find_ship(turn, ship_name, as_captain=True)
        crewing.require_command(turn, ship)
        ship_id = ship.id
    return _show(turn, render.View(ship_id, sought, 0))


def _sought(typed: str) -> Specialty | None:
    return None if typed == render.EVERYONE else specialty_named(typed)


def browse(turn: Turn, ship_id: str, page: str, specialty: str) -> Outcome:
    return _show(turn, render.View(int(ship_id), _sought(specialty), int(page)))


def hire(turn: Turn, ship_id: str, character_id: str, specialty: str) -> Outcome:
    ship = crewing.ship_by_id(turn, ship_id)
    crewing.require_command(turn, ship)
    dossier, hall = characters.get(turn.db, int(character_id)), turn.campaign.hall
    if not (dossier and dossier.status == "applicant" and hall and is_current(turn, hall)):
        raise Refusal("That applicant has left the hall. /hire shows who is there now.")
    post = post_for(_sought(specialty) or trade(access.card(turn, dossier).ratings) or "Service")
    crewing.sign_on(turn, ship, dossier, post)
    advice = "`/ship assign` gives them another post, and `/rces test` sends them to be tested."
    reply = Message(f"{bold(dossier.name)} is hired.\n{small(advice)}")
    return Outcome(reply, public.posting(dossier.name, ship.name, post, dossier.wage))
