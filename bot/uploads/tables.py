"""An uploaded tables file."""

from bot.uploads.decoding import decoded
from rules.tables.loader import check_size, load_tables


def read_tables(data: bytes) -> str:
    """The file's text, once it has loaded. What loads is small and shallow, so cheap to reload."""
    check_size(len(data))
    text = decoded(data).replace("\xa0", " ")  # as pasted from a web page
    load_tables(text)
    return text
