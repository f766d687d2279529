"""The JSON that a `doc` column holds."""

from msgspec import json

_encode = json.Encoder().encode


def as_doc(value: object) -> str:
    return _encode(value).decode()
