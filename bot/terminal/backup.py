"""`crewbook backup`: a consistent copy of every guild's file, safe while the bot runs."""

import argparse
import sqlite3
from contextlib import closing

from bot.config import read_config
from bot.render.text import count
from bot.store.folder import Folder, copy_database, open_read_only
from bot.terminal.progress import tracked
from rules.refusal import Refusal


def run(arguments: argparse.Namespace) -> None:
    source, target = Folder(read_config().data_dir), Folder(arguments.directory)
    if not source.root.is_dir():
        raise Refusal(f"There is no data directory at {source.root}. Set DATA_DIR.")
    if target.root.resolve() == source.root.resolve():
        raise Refusal("That is the data directory itself. Name another place for the copies.")
    target.prepare()
    guild_ids, failures = source.guild_ids(), []
    for guild_id in tracked(guild_ids, "Copying", long_from=20):
        try:
            with closing(open_read_only(source.file(guild_id))) as db:
                copy_database(db, target.file(guild_id))
        except sqlite3.Error as error:
            failures.append(f"{source.file(guild_id)} was not copied: {error}")
    print(f"Copied {count(len(guild_ids) - len(failures), 'server')} to {target.root}")
    if failures:
        raise Refusal("\n".join(failures))
