"""Every upload is parsed within the bound, outside the bot's own process."""

import gzip
import json
import tomllib

import pytest

from rules.tables.loader import default_text
from tests.support import bombs
from tests.support.steps import backup_of

TOO_MUCH = "far more time or memory"


@pytest.fixture(autouse=True)
def _no_hostile_toml_in_this_process(monkeypatch):
    def loads(text, real=tomllib.loads):
        assert not text.startswith("a.a.")
        return real(text)

    monkeypatch.setattr(tomllib, "loads", loads)


@pytest.mark.parametrize("bomb", [bombs.workbook_of_styles, bombs.workbook_with_an_entity])
async def test_a_workbook_that_swells_is_refused_and_the_next_file_is_read(table, bomb):
    assert TOO_MUCH in (await table.ann("character import", file=("a.xlsx", bomb()))).private
    seen = await table.ann("character import", file=("a.txt", b"Ada 777777"))
    assert "Saved" in (await seen.click("Save")).private


async def test_tables_of_one_long_key_are_refused_as_a_file_and_inside_a_backup(table):
    seen = await table.referee("referee tables", file=("t.toml", bombs.DOTTED_KEY))
    assert TOO_MUCH in seen.private

    house = default_text().replace("Initiate", "Padawan")
    seen = await table.referee("referee tables", file=("t.toml", house.encode()))
    await seen.click("Use these tables")
    lines = gzip.decompress(await backup_of(table))
    honest = json.dumps(house, ensure_ascii=False).encode()
    assert honest in lines
    forged = gzip.compress(lines.replace(honest, b'"%s"' % bombs.DOTTED_KEY))
    assert TOO_MUCH in (await table.referee("referee restore", file=("b", forged))).private


async def test_a_backup_of_one_endless_line_is_refused(table):
    endless = gzip.compress(bytes(2**20), 9) * 400
    assert TOO_MUCH in (await table.referee("referee restore", file=("b", endless))).private


async def test_a_misspelt_skill_in_house_tables_is_pointed_out(table):
    house = default_text().replace('"Pilot"', '"Pilto"', 1)
    seen = await table.referee("referee tables", file=("t.toml", house.encode()))
    assert "“Pilto” is not a known skill. Did you mean Pilot?" in seen.private
    assert "Use these tables" in seen.labels
