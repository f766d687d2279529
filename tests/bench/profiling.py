"""py-spy on the bot's process, for as long as a block runs."""

import asyncio
import shutil
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path


@asynccontextmanager
async def profiled(bot, output):
    """A flame graph for an .svg, and otherwise folded stacks. No `output`, no profile."""
    if output is None:
        yield
        return
    program = shutil.which("py-spy") or Path(sys.executable).with_name("py-spy")
    form = "flamegraph" if output.suffix == ".svg" else "raw"
    words = f"record --pid {bot.pid} --rate 500 --gil --nonblocking --format {form} --output"
    spy = await asyncio.create_subprocess_exec(program, *words.split(), output, stdout=sys.stderr)
    try:
        yield
    finally:
        if spy.returncode is None:
            spy.send_signal(signal.SIGINT)
        await spy.wait()
