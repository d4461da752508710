"""Numbers and lists as a game master would write them."""

from collections.abc import Iterable


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Iterable[str]) -> str:
    """'A', 'A and B' or 'A, B and C'."""
    every = list(words)
    return " and ".join([", ".join(every[:-1]), every[-1]]) if len(every) > 1 else "".join(every)
