"""/character: a player's characters, in and out."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.actions import characters, editing, exporting, importing
from bot.actions.turn import Turn
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import ask_for_text, click, perform, perform_on_upload
from bot.message import Outcome, route
from bot.sheets.limits import MAX_FILE_BYTES
from cogs import options
from cogs.options import CHARACTER, Name
from rules.character import MAX_SCORE, Edition
from rules.refusal import Refusal

group = app_commands.Group(name="character", description="Your characters")
_FORMS = {"json": "JSON", "text": "Text block", "pdf": "PDF", "public": "Public PDF"}


def _player_id(member: discord.Member | None) -> int | None:
    if member and member.bot:
        raise Refusal("A bot cannot have characters.")
    return member.id if member else None


@group.command(description="Save a character that you already have, and make it active")
@app_commands.rename(amount="credits")
@app_commands.describe(
    name="Their name",
    upp="Such as 7A8B95, or Str 7 Dex 10 and so on",
    skills="Such as Pilot-2, Vacc Suit-0",
    edition="Whose rules they roll by; the server's default if left out",
    amount="Cash in hand",
)
@options.choices(edition=options.EDITIONS)
async def create(
    interaction: Interaction,
    name: Name,
    upp: str,
    skills: str,
    edition: Edition | None = None,
    amount: options.Credits = 0,
) -> None:
    await perform(interaction, characters.create, name, upp, skills, edition, amount)


@group.command(name="import", description="Bring characters in, from a file or by pasting")
@app_commands.describe(
    file="Text, JSON, a Foundry actor, CSV or xlsx; leave it out to paste",
    edition="Read it as this edition",
    owner="Referee: the player whom it is for",
)
@options.choices(edition=options.EDITIONS)
async def import_(
    interaction: Interaction,
    file: discord.Attachment | None = None,
    edition: Edition | None = None,
    owner: discord.Member | None = None,
) -> None:
    owner_id = _player_id(owner)
    if file is None:
        address = route("import-text", edition or "", owner_id or 0)
        await ask_for_text(interaction, "Import a character", "Paste a stat block", address)
        return

    def read(turn: Turn, data: bytes) -> Outcome:
        return importing.read(turn, (file.filename, data), edition, owner_id)

    await perform_on_upload(interaction, file, MAX_FILE_BYTES, read)


@group.command(description="See a character's numbers, life story and ledger, in private")
@app_commands.describe(character=CHARACTER)
@app_commands.autocomplete(character=options.own)
async def sheet(interaction: Interaction, character: Name | None = None) -> None:
    await perform(interaction, characters.sheet, character)


@group.command(name="list", description="List your characters")
@app_commands.describe(player="Someone else's instead", npcs="Referee: the NPCs instead")
async def list_(
    interaction: Interaction, player: discord.Member | None = None, npcs: bool = False
) -> None:
    await perform(interaction, characters.listing, _player_id(player), npcs)


@group.command(description="Choose the character that your commands use")
@app_commands.describe(character="Which of yours")
@app_commands.autocomplete(character=options.own)
async def switch(interaction: Interaction, character: Name) -> None:
    await perform(interaction, characters.switch, character)


@group.command(description="Change a character's sheet. The referee's log records it")
@app_commands.rename(amount="credits")
@app_commands.describe(
    character=CHARACTER,
    skills="Such as Pilot-3, remove Gambling",
    upp="A whole UPP, or some of it: Str 8, Edu 11",
    amount="+500 or -500 for a change, 500 for a new balance",
    talents="Such as Telepathy-4",
    psi="Psionic strength",
    name="A new name",
    age="In years",
    undercover="Hide their career, and the ratings that they have not sat for",
    edition="Referee: whose rules they roll by",
    alive="Referee: whether they live",
    owner="Referee: hand them to this player",
    reason="For the referee's log",
)
@options.choices(edition=options.EDITIONS)
@app_commands.autocomplete(character=options.own)
async def edit(
    interaction: Interaction,
    character: Name | None = None,
    skills: str | None = None,
    upp: str | None = None,
    amount: Name | None = None,
    talents: str | None = None,
    psi: Range[int, 0, MAX_SCORE] | None = None,
    name: Name | None = None,
    age: Range[int, 1, 999] | None = None,
    undercover: bool | None = None,
    edition: Edition | None = None,
    alive: bool | None = None,
    owner: discord.Member | None = None,
    reason: options.Reason | None = None,
) -> None:
    edits = editing.Edits(
        name, skills, upp, talents, psi, amount, age, undercover, edition, alive, _player_id(owner)
    )
    await perform(interaction, editing.edit, character, edits, reason)


@group.command(description="Take a character away as JSON, text or a PDF")
@app_commands.rename(form="format")
@app_commands.describe(form="One of them; all if left out", character=CHARACTER)
@options.choices(form=_FORMS)
@app_commands.autocomplete(character=options.own)
async def export(
    interaction: Interaction, form: exporting.Form | None = None, character: Name | None = None
) -> None:
    await perform(interaction, exporting.export, form, character)


@group.command(description="Delete a character, after asking")
@app_commands.describe(character=CHARACTER)
@app_commands.autocomplete(character=options.own)
async def delete(interaction: Interaction, character: Name | None = None) -> None:
    await perform(interaction, characters.delete, character)


COMMANDS = [group]
CLICKS = {
    "sheet": click(characters.sheet_page),
    "story": click(characters.story_page),
    "ledger": click(characters.ledger_page),
    "delete": click(characters.confirm_delete),
    "import-text": click(importing.pasted),
    "import": click(importing.adjust),
    "import-save": click(importing.confirm),
}
