"""`crewbook backup`: a consistent copy of every campaign's file, safe while the bot runs."""

import argparse
import sqlite3
from contextlib import closing

from bot.gateway.config import read_config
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
    copied, failures = [], []
    for key in tracked(source.campaigns(), "Copying", long_from=20):
        try:
            with closing(open_read_only(source.file(key))) as db:
                copy_database(db, target.file(key))
            copied.append(key)
        except sqlite3.Error as error:
            failures.append(f"{source.file(key)} was not copied: {error}")
    servers = count(len({key.guild_id for key in copied}), "server")
    print(f"Copied {servers}, with {count(len(copied), 'campaign')}, to {target.root}")
    if failures:
        raise Refusal("\n".join(failures))
