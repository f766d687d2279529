"""`python -m tests.bench [SECTION ...]`: the benchmark, as Markdown. It needs Linux."""

import argparse
import asyncio
import compileall
import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import psutil

from tests.loopback.process import CHECKOUT

SECTIONS = ("commands", "rules", "soak", "neighbour", "start", "terminal")
_MOST_RUNS = 50  # a user's allowance of heavy work, and a server's of ships, are a little above


def _options():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)}; all by default")
    add("--only", default="", metavar="REGEX", help="commands: the scenarios with such a name")
    add("--rounds", type=int, default=7, help="how many rounds a median is taken over")
    add("--batch", type=int, default=4, help="commands: interactions a round")
    add("--seconds", type=float, help="soak: 300 by default; neighbour: 20 for each kind of work")
    add("--guilds", type=int, default=2500, help="soak and start")
    add("--rate", type=int, default=200, help="soak: interactions a second")
    add(
        "--profile",
        type=Path,
        metavar="FILE",
        help="soak, or commands with --only: py-spy's output",
    )
    add("--directory", type=Path, help="for the guild files: a real disk, so that commits cost")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    if not 0 < options.rounds * options.batch <= _MOST_RUNS:
        parser.error(f"rounds times batch must be from 1 to {_MOST_RUNS}")
    return options


def main():
    options, failures = _options(), []
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores.\n")
    for package in ("bot", "cogs", "rules"):  # as installing does, and as discord.py has been
        compileall.compile_dir(CHECKOUT / package, quiet=1)
    with tempfile.TemporaryDirectory(prefix="crewbook-bench-", dir=options.directory) as directory:
        for name in options.sections or SECTIONS:
            section = import_module(f"tests.bench.{name}")
            psutil.cpu_times_percent()
            failures += asyncio.run(section.run(options, Path(directory).resolve())) or []
            # On a shared virtual machine, this decides how far a latency can be trusted.
            print(f"Other tenants took {psutil.cpu_times_percent().steal:.1f}% of the cores.\n")
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
