import logging

import pytest
from hypothesis import HealthCheck, settings

from tests.support.table import Table, TableLuck, new_bot

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture
def luck():
    return TableLuck()


@pytest.fixture
def simcord_bot(tmp_path, luck):
    return new_bot(tmp_path / "data", luck)


@pytest.fixture
async def table(simcord_env, luck, caplog):
    """A server with a referee and two players. Any error that the bot logs fails the test."""
    scene = Table(simcord_env, luck)
    yield scene
    await simcord_env.bot.files.close()
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert len(errors) == scene.errors_expected, "\n".join(errors)
    scene.check_everything_sent()
