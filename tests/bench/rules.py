"""The work that needs no Discord: careers, tests, chances, pictures, lists, NPCs and backups."""

import io
import time
from itertools import product
from statistics import mean, median

import d20
from bot.public import Card
from openpyxl import Workbook

from bot.drawing.certificate import draw_certificate
from bot.sheets.reader import read_file
from bot.store import archive
from bot.store.folder import Folder
from rules import exam
from rules.career.autopilot import autopilot
from rules.career.engine import live
from rules.career.state import GUARDIAN, SERVICE_NAMES, Options, new_career
from rules.centre import Centre
from rules.character import EDITIONS
from rules.commissions import read_commission
from rules.dice import Dice
from rules.npcs import fill_hall, make_npc
from rules.specialties import LEVELS, SPECIALTIES
from rules.tables.loader import default_tables
from rules.tasks import rating_task
from tests.bench import campaigns
from tests.bench.report import ms, progress, table

_CALLS = 300
_CREW = 500
_ORDERS = ("a B pilot", "an A pilot", "a C medic", "a Covert Operations Guardian")


def _timed(work, *arguments, calls=1, **named):
    start = time.perf_counter()
    for _ in range(calls):
        work(*arguments, **named)
    return (time.perf_counter() - start) / calls


def _in_rolls(rounds):
    tables, dice = default_tables(), Dice(b"bench")
    pilot, task = autopilot(Dice(b"whims")), rating_task(tables, "classic", "B", 2, 7, 0)

    def careers(services, options):
        def roll(service):
            return live(new_career("Ann", service, options), tables, dice, pilot)

        return lambda: mean(_timed(roll, service, calls=_CALLS) for service in services)

    jobs = {
        "A Book 1 career with history, mean of six services": careers(
            [service for service in SERVICE_NAMES if service != GUARDIAN], Options()
        ),
        "A Guardian career, always enlisted": careers([GUARDIAN], campaigns.ENLISTED),
        "A ten-roll test": lambda: _timed(exam.sit, task, dice, calls=_CALLS * 5),
    }
    rows = []
    for name, job in jobs.items():
        progress(name)
        pairs = [(job(), _timed(d20.roll, "2d6+2", calls=_CALLS * 5)) for _ in range(rounds)]
        micros = (f"{median(each) * 1e6:.1f}" for each in zip(*pairs, strict=True))
        rows.append((name, *micros, f"{median(ours / roll for ours, roll in pairs):.2f}"))
    table("Rules", ("Work", "µs", '`d20.roll("2d6+2")`, µs', "In calls of it"), rows)


def _chances():
    """Each distinct chance's best of three, so that the worst is the task's and not the noise's."""
    grid = product(EDITIONS, LEVELS, range(7), (2, 7, 11, 15))
    tasks = {rating_task(default_tables(), *each, 0) for each in grid} - {None}

    def uncached(task, bonuses):
        exam.pass_chance.cache_clear()
        exam._costs.cache_clear()  # noqa: SLF001
        return _timed(exam.pass_chance, task, bonuses=bonuses)

    return [min(uncached(*case) for _ in range(3)) for case in product(tasks, (False, True))]


def _workbook(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def _read_crew(name, content):
    assert len(read_file(name, content, "classic")) == _CREW


def _in_milliseconds(rounds):
    centre, dice, enlisted = Centre(default_tables()), Dice(b"bench"), campaigns.ENLISTED
    ratings = {name: LEVELS[index % 5] for index, name in enumerate(SPECIALTIES)}
    card = Card("Zoë Quill", 1, "classic", ratings, age=34, service="Navy", rank="Commander")
    csv, xlsx = campaigns.crew_csv(_CREW), _workbook(campaigns.crew_list(_CREW))
    orders = [read_commission(order, centre.tables) for order in _ORDERS]

    def repeated(work, *arguments):
        """The first call loads fonts and modules, which the bot does as it starts."""
        return lambda: [_timed(work, *arguments) for _ in range(rounds + 1)][1:]

    jobs = {
        "An exact chance, uncached, over every edition": _chances,
        "A certificate": repeated(draw_certificate, card),
        f"A {_CREW}-row crew list, CSV": repeated(_read_crew, "crew.csv", csv),
        f"A {_CREW}-row crew list, xlsx": repeated(_read_crew, "crew.xlsx", xlsx),
        "A full hall": lambda: [
            _timed(fill_hall, centre, enlisted, dice, week) for week in range(rounds * 8)
        ],
        "An NPC to order": lambda: [
            _timed(make_npc, order, centre, enlisted, dice) for order in orders * rounds * 4
        ],
    }
    rows = []
    for name, job in jobs.items():
        progress(name)
        taken = job()
        rows.append((name, len(taken), ms(median(taken)), ms(max(taken))))
    note = f"The orders: {'; '.join(_ORDERS)}."
    table("Longer jobs", ("Work", "Runs", "Median ms", "Worst ms"), rows, note)


def _backups(directory):
    progress("Backup and restore")
    folder, template = Folder(directory), campaigns.build(directory, **campaigns.LARGE)
    folder.file(1).write_bytes(template)
    with campaigns.opened(folder, 1) as db:
        tests, packed = archive.census(db)["test"], archive.pack(db, 0)
        packing = _timed(archive.pack, db, 0)

    def restore():
        with archive.unpacked(packed) as (staged, _), campaigns.opened(folder, 1) as db:
            archive.replace_with(db, staged)

    sizes = (f"{len(each) / 2**20:.1f}" for each in (template, packed))
    row = f"{tests:,}", *sizes, ms(packing), ms(_timed(restore))
    table("Backup", ("Tests", "File MiB", "Backup MiB", "Backup ms", "Restore ms"), [row])


async def run(options, directory):
    _in_rolls(options.rounds)
    _in_milliseconds(options.rounds)
    _backups(directory)
