import sys

import pytest

from tests.loopback.process import Bot
from tests.loopback.seat import Seat
from tests.loopback.server import loopback
from tests.loopback.waiting import PATIENCE

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture
async def discord():
    """With a long deadline, so that a busy machine misses none by chance."""
    async with loopback(deadline=PATIENCE) as server:
        yield server


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture
async def bot(discord, data_dir):
    async with Bot(discord, data_dir) as running:
        yield running
    print(running.log)  # which pytest shows if the test fails
    assert 'File "' not in running.log, "the bot logged a traceback"


@pytest.fixture
async def seat(bot):
    return await Seat(bot).take()
