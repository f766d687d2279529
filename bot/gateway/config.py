"""The operator's settings, from the environment or a .env file."""

import os
from collections.abc import Mapping
from pathlib import Path

from dotenv import dotenv_values
from msgspec import Struct

from rules.refusal import Refusal, quoted


class Config(Struct, frozen=True):
    data_dir: Path
    token: str = ""
    dev_guild_id: int | None = None
    shard_count: int | None = None  # None: as many as Discord advises
    shard_ids: tuple[int, ...] | None = None  # None: all of them

    def serves(self, guild_id: int) -> bool:
        if self.shard_count is None or self.shard_ids is None:
            return True
        return (guild_id >> 22) % self.shard_count in self.shard_ids


def _numbers(settings: Mapping[str, str], name: str) -> tuple[int, ...]:
    parts = settings.get(name, "").replace(",", " ").split()
    if not all(part.isdecimal() for part in parts) or (len(parts) > 1 and name != "SHARD_IDS"):
        kind = "whole numbers, such as 0,1" if name == "SHARD_IDS" else "a whole number"
        raise Refusal(f"{name} is {quoted(settings[name])}, and must be {kind}.")
    return tuple(dict.fromkeys(map(int, parts)))


def read_config() -> Config:
    """The environment wins over a .env in the working directory."""
    try:
        in_file = dotenv_values(Path(".env"), encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("The .env file is not UTF-8 text. Save it again as UTF-8.") from None
    given = (*((name.upper(), value) for name, value in in_file.items()), *os.environ.items())
    settings = {name: value.strip() for name, value in given if value and value.strip()}

    count = next(iter(_numbers(settings, "SHARD_COUNT")), None)
    ids = _numbers(settings, "SHARD_IDS")
    if count == 0 or (ids and max(ids) >= (count or 0)):
        raise Refusal("SHARD_COUNT must be set, and be greater than 0 and than each of SHARD_IDS.")
    return Config(
        data_dir=Path(settings.get("DATA_DIR", "data")).expanduser(),
        token=settings.get("DISCORD_TOKEN", ""),
        dev_guild_id=next(iter(_numbers(settings, "DEV_GUILD_ID")), None),
        shard_count=count,
        shard_ids=ids or None,
    )
