"""The campaigns under `tests/bot/store/released`, one for each format. They never change."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store import archive, schema
from bot.store.audit import audit
from bot.store.folder import CampaignKey, Folder
from tests.support.desk import Desk

RELEASED = Path(__file__).parents[1] / "bot" / "store" / "released"
CADET, HAND, RECRUIT = 3, 4, 5  # the players in them, besides the desk's own two
KEY = CampaignKey(1)


@contextmanager
def opened(stored, road, data_dir):
    """A desk on that campaign, by way of its "file" or its "backup"."""
    folder = Folder(data_dir)
    if road == "file":
        shutil.copy(stored / "campaign.sqlite3", folder.file(KEY))
    with closing(sqlite3.connect(folder.file(KEY), isolation_level=None)) as db:
        schema.prepare(db, folder, KEY)
        if road == "backup":
            with archive.unpacked((stored / "campaign.crewbook").read_bytes()) as (staged, _), db:
                db.execute("BEGIN")
                archive.replace_with(db, staged)
        yield Desk(db=db)
        audit(db)
