"""The data directory: where each file goes, and how long a leftover one is kept."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bot.limits import KEEP_DAYS

_SUFFIX = ".sqlite3"


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def prepare(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)

    def file(self, guild_id: int) -> Path:
        return self.root / f"{guild_id}{_SUFFIX}"

    def guild_ids(self) -> list[int]:
        stems = (path.stem for path in self.root.glob(f"*{_SUFFIX}"))
        return sorted(int(stem) for stem in stems if stem.isdecimal())

    def aside(self, guild_id: int, label: str) -> Path:
        """A new place for a copy taken before a migration or a restore."""
        folder = self.root / "aside"
        folder.mkdir(mode=0o700, exist_ok=True)
        return folder / f"{guild_id}.{time.time_ns()}.{label}"

    def set_aside(self, guild_id: int, label: str = "*") -> list[Path]:
        """Oldest first."""
        return sorted(self.root.glob(f"aside/{guild_id}.*.{label}"))

    def _removal_mark(self, guild_id: int) -> Path:
        return self.root / f"{guild_id}.removed"

    def mark_removed(self, guild_id: int, now: int) -> None:
        if self.file(guild_id).exists() and not self._removal_mark(guild_id).exists():
            write_private(self._removal_mark(guild_id), b"")
            os.utime(self._removal_mark(guild_id), (now, now))

    def mark_present(self, guild_id: int) -> None:
        self._removal_mark(guild_id).unlink(missing_ok=True)

    def removed_long_ago(self, guild_id: int, now: int) -> bool:
        mark = self._removal_mark(guild_id)
        return mark.exists() and _expired(mark, now)

    def delete(self, guild_id: int) -> None:
        for path in (*self.set_aside(guild_id), *self.root.glob(f"{guild_id}{_SUFFIX}*")):
            path.unlink()
        self.mark_present(guild_id)

    def expired_copies(self, now: int) -> list[tuple[int, Path]]:
        copies = ((path.name.partition(".")[0], path) for path in self.root.glob("aside/*"))
        return [(int(id_), path) for id_, path in copies if id_.isdecimal() and _expired(path, now)]


def _expired(path: Path, now: int) -> bool:
    return now - path.stat().st_mtime > KEEP_DAYS * 86_400


def write_private(path: Path, content: bytes) -> None:
    path.touch(mode=0o600)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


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
