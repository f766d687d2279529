"""The TOML files that ship inside the package."""

import tomllib
from importlib.resources import files
from typing import Any


def text(name: str) -> str:
    return (files("rules") / "data" / f"{name}.toml").read_text(encoding="utf-8")


def table(name: str) -> dict[str, Any]:
    return tomllib.loads(text(name))
