"""The one error that is meant for a user's eyes."""


class Refusal(Exception):  # noqa: N818 - an answer to the user, not a fault
    """A request that cannot be met. Its text is plain, private, and names the cause."""


def quoted(text: str, limit: int = 60) -> str:
    """A user's words, short and on one line, for use inside a refusal."""
    text = " ".join(text[: limit * 4].split())
    return f"“{text}”" if len(text) <= limit else f"“{text[: limit - 1]}…”"
