"""Each terminal command's wall time, beside a Python that does nothing."""

import os
import signal
import subprocess
import sys
import time
from statistics import median

from bot.store.folder import Folder
from tests.bench import campaigns
from tests.bench.report import median_ratio, ms, progress, table
from tests.loopback.process import CHECKOUT

# Each with words that show that it did its job. The demo is stopped once it has printed them.
_COMMANDS = {
    "": "needs a Discord bot token",
    "--help": "usage",
    "odds --skill 2 --level B": "%",
    "careers --service navy --json": "history",
    "careers": "UPP",
    "careers --count 1000 --seed 1 --json": "history",
    "sheet one.csv": campaigns.name_of(0),
    "sheet crew.csv --json": campaigns.name_of(499),
    "backup copies": "copies",
    "demo --no-browser": "http://",
}
_NOTE = "`crewbook` has no token. crew.csv has 500 rows, and the backup is of 100,000 tests."


def _wall_time(directory, words, expected=""):
    settings = {"DISCORD_TOKEN": "", "DATA_DIR": "data", "PYTHONPATH": str(CHECKOUT)}
    start, printed = time.perf_counter(), ""
    with subprocess.Popen(
        [sys.executable, *words],
        cwd=directory,
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        for line in process.stdout:
            printed += line
            if "demo" in words and expected in line:
                process.send_signal(signal.SIGINT)
                break
        taken = time.perf_counter() - start
    assert expected in printed, printed
    return taken


async def run(options, directory):
    large, directory = campaigns.build(directory, **campaigns.LARGE), directory / "terminal"
    folder = Folder(directory / "data")
    folder.prepare()
    folder.file(1).write_bytes(large)
    for name, length in (("one.csv", 1), ("crew.csv", 500)):
        (directory / name).write_bytes(campaigns.crew_csv(length))

    rows = []
    for command, expected in _COMMANDS.items():
        progress(name := f"crewbook {command}".strip())
        runs = (["-m", "bot", *command.split()], expected), (["-c", "pass"],)
        pairs = [[_wall_time(directory, *each) for each in runs] for _ in range(options.rounds)]
        ours, python = zip(*pairs, strict=True)
        rows.append((f"`{name}`", ms(median(ours)), ms(median(python)), median_ratio(ours, python)))
    table("Terminal", ("Command", "ms", "`python -c pass`, ms", "÷ it"), rows, _NOTE)
