import asyncio
import os
import re
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from bot.uploads import bound, queue
from bot.uploads.bound import Limits, WorkerError, bounded
from bot.uploads.queue import UploadQueue
from bot.uploads.tables import read_tables
from rules.refusal import Refusal
from rules.tables.loader import TablesError, default_text

TOO_MUCH = "far more time or memory"
ENDLESS = partial(re.match, "(a+)+b", "a" * 99)  # in C, and never lets go of the interpreter


def test_a_result_comes_back_from_one_other_process():
    assert bounded(os.getpid) == bounded(os.getpid) != os.getpid()


def test_a_refusal_comes_back_whole():
    with pytest.raises(TablesError, match="cannot be used") as refusal:
        bounded(partial(read_tables, default_text().replace("psi = 5", "psi = 50").encode()))
    assert refusal.value.problems[0].startswith("enlistment › minimum_psi")


def test_a_fault_is_not_blamed_on_the_file_and_quotes_none_of_it():
    with pytest.raises(WorkerError, match="ValueError") as fault:
        bounded(partial(int, "Pilot-3"))
    assert "Pilot-3" not in str(fault.value)


def test_a_parser_that_overruns_is_killed_and_replaced():
    worker = bounded(os.getpid)
    with pytest.raises(Refusal, match=TOO_MUCH):
        bounded(ENDLESS, Limits(seconds=0.1))
    assert not psutil.pid_exists(worker)
    assert bounded(partial(int, "7")) == 7


def test_time_spent_waiting_for_a_busy_host_is_not_held_against_a_file():
    bounded(os.getpid)
    assert bounded(partial(time.sleep, 0.6), Limits(seconds=0.5)) is None
    with pytest.raises(Refusal, match=TOO_MUCH):
        bounded(partial(time.sleep, 60), Limits(seconds=0.05))


def test_a_worker_that_was_killed_while_idle_is_replaced():
    worker = psutil.Process(bounded(os.getpid))
    worker.kill()
    while worker.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.005)
    assert bounded(os.getpid) != worker.pid


def test_an_idle_worker_is_let_go(monkeypatch):
    monkeypatch.setattr(bound, "_IDLE_SECONDS", 0.05)
    assert has_ended(psutil.Process(bounded(os.getpid)))


def test_memory_is_watched_where_the_system_sets_no_limit():
    unlimited = (
        "import resource, time\n"
        "resource.setrlimit(resource.RLIMIT_DATA, (resource.RLIM_INFINITY,) * 2)\n"
        f"held = b'x' * {bound.USUAL.memory}; time.sleep(20)"
    )
    with pytest.raises(Refusal, match=TOO_MUCH):
        bounded(partial(exec, unlimited), Limits(seconds=600))


def has_ended(process):
    try:
        for _ in range(1000):
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.01)
    except psutil.NoSuchProcess:
        return True
    return False


@pytest.mark.parametrize("job", ["pass", "import re; re.match('(a+)+b', 'a' * 99)"])
def test_a_killed_parent_leaves_no_worker(job):
    orphaning = f"import os; os.kill(os.getppid(), 9); {job}"
    script = (
        "import functools, os; from bot.uploads.bound import Limits, bounded\n"
        "print(bounded(os.getpid), flush=True); input()\n"
        f"bounded(functools.partial(exec, {orphaning!r}), Limits(0.3))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.communicate(b"\n")
    assert parent.returncode == -9
    assert has_ended(worker)


async def test_a_server_waits_only_for_its_own_uploads(monkeypatch, tmp_path):
    monkeypatch.setattr(queue, "_LONGEST_WAIT", 0.05)
    os.mkfifo(pipe := tmp_path / "pipe")
    uploads = UploadQueue()
    slow = asyncio.create_task(uploads.parse(1, pipe.read_text, Limits(seconds=60)))
    await asyncio.sleep(0)
    assert await uploads.parse(2, partial(int, "2")) == 2
    with pytest.raises(Refusal, match="still being read"):
        await uploads.parse(1, partial(int, "1"))
    await asyncio.to_thread(pipe.write_text, "done")
    assert await slow == "done"


async def test_long_jobs_leave_workers_for_short_ones(monkeypatch):
    monkeypatch.setattr(queue, "_LONGEST_WAIT", 0.05)
    monkeypatch.setattr(queue, "WORKERS", 2)
    uploads = UploadQueue()
    busy = asyncio.create_task(uploads.parse(1, partial(time.sleep, 0.3), Limits(seconds=60)))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="still being read"):
        await uploads.parse(2, os.getpid, Limits(seconds=60))
    assert await uploads.parse(3, partial(int, "3")) == 3
    await busy


async def test_a_servers_uploads_take_turns(monkeypatch):
    monkeypatch.setattr(queue, "_LONGEST_WAIT", 60)
    uploads = UploadQueue()
    assert len(set(await asyncio.gather(*(uploads.parse(1, os.getpid) for _ in range(9))))) == 1
