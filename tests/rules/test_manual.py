import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["rules.md", "careers.md"])
def test_every_test_that_the_manual_names_exists(name):
    """A test's name belongs to the file last named before it."""
    page = (ROOT / "docs" / name).read_text(encoding="utf-8")
    source, named, missing = "", 0, []
    for token in re.findall(r"`(test[^`]+)`", page):
        if token.startswith("tests/"):
            source = (ROOT / token).read_text(encoding="utf-8")
        else:
            named += 1
            missing += [] if f"def {token}(" in source else [token]
    assert named > 50
    assert missing == []
