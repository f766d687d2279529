from io import BytesIO

import pytest
from PIL import Image

from bot.drawing.picture import Picture


@pytest.fixture
def pixels():
    return lambda png: Image.open(BytesIO(png), formats=["PNG"]).convert("RGB")


@pytest.fixture
def written(monkeypatch):
    """The words put on any picture during the test."""
    words = []
    write = Picture.write

    def record(picture, x, y, text, *style):
        words.append(text.words)
        write(picture, x, y, text, *style)

    monkeypatch.setattr(Picture, "write", record)
    return words
