"""`crewbook demo`: the real bot on a simulated server, in the browser."""

import argparse
import asyncio
import logging
import tempfile
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from rules.refusal import Refusal


async def _play(data_dir: Path, *, open_browser: bool) -> None:
    from bot.terminal.demo_scene import demo_server

    async with demo_server(data_dir) as preview:
        print(f"The demo is at {preview.url}\nNothing is kept. Press Ctrl+C to stop.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()


def run(arguments: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise Refusal("The demo needs its extra. In a clone, run: pip install '.[demo]'")
    logging.getLogger("discord").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch, suppress(KeyboardInterrupt):
        asyncio.run(_play(Path(scratch), open_browser=not arguments.no_browser))
