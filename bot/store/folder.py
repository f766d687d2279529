"""The data directory: where each file goes, and how long a leftover one is kept."""

import os
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.store.limits import KEEP_SECONDS

FIRST = 1
_SUFFIX = ".sqlite3"
_STEM = re.compile(r"(\d+)(?:-(\d+))?")


class CampaignKey(NamedTuple):
    guild_id: int
    number: int = FIRST

    def __str__(self) -> str:
        """The stem of its files' names."""
        return str(self.guild_id) if self.number == FIRST else f"{self.guild_id}-{self.number}"


def _key(stem: str) -> CampaignKey | None:
    found = _STEM.fullmatch(stem)
    return CampaignKey(int(found[1]), int(found[2] or FIRST)) if found else None


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def prepare(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)

    def file(self, key: CampaignKey) -> Path:
        return self.root / f"{key}{_SUFFIX}"

    def campaigns(self) -> list[CampaignKey]:
        return sorted(filter(None, (_key(path.stem) for path in self.root.glob(f"*{_SUFFIX}"))))

    def aside(self, key: CampaignKey, label: str) -> Path:
        """A new place for a copy taken before a migration or a restore."""
        folder = self.root / "aside"
        folder.mkdir(mode=0o700, exist_ok=True)
        return folder / f"{key}.{time.time_ns()}.{label}"

    def set_aside(self, key: CampaignKey, label: str = "*") -> list[Path]:
        """Oldest first."""
        return sorted(self.root.glob(f"aside/{key}.*.{label}"))

    def _removal_mark(self, guild_id: int) -> Path:
        return self.root / f"{guild_id}.removed"

    def mark_removed(self, guild_id: int, now: int) -> None:
        mark = self._removal_mark(guild_id)
        if self.file(CampaignKey(guild_id)).exists() and not mark.exists():
            write_private(mark, b"")
            os.utime(mark, (now, now))

    def mark_present(self, guild_id: int) -> None:
        self._removal_mark(guild_id).unlink(missing_ok=True)

    def removed_long_ago(self, guild_id: int, now: int) -> bool:
        mark = self._removal_mark(guild_id)
        return mark.exists() and _expired(mark, now)

    def delete(self, key: CampaignKey) -> None:
        for path in (*self.set_aside(key), *self.root.glob(f"{key}{_SUFFIX}*")):
            path.unlink()

    def expired_copies(self, now: int) -> list[tuple[CampaignKey, Path]]:
        copies = ((_key(path.name.partition(".")[0]), path) for path in self.root.glob("aside/*"))
        return [(key, path) for key, path in copies if key and _expired(path, now)]


def _expired(path: Path, now: int) -> bool:
    return now - path.stat().st_mtime > KEEP_SECONDS


def write_private(path: Path, content: bytes) -> None:
    path.touch(mode=0o600)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def read_only_uri(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(read_only_uri(path), uri=True)


def copy_database(source: sqlite3.Connection, target: Path) -> None:
    """A consistent copy, whoever is writing. `target` appears only once it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            # A damaged file must not replace its last good copy.
            if copy.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("the file is damaged")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
