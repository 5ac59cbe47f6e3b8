"""A user's names, cells and rows, as errors and notes quote them."""

from collections.abc import Iterable


def quote(text: object) -> str:
    return f"“{text}”" if len(str(text)) <= 60 else f"“{str(text)[:57]}…”"


def quoted(texts: Iterable[object], most: int = 8) -> str:
    return shortened([quote(text) for text in texts], most)


def numbered(rows: Iterable[int], noun: str = "data row") -> str:
    """Data rows count from 1 below the header, as in predictions.csv."""
    numbers = [str(row) for row in rows]
    return f"{noun}{'s' if len(numbers) > 1 else ''} {shortened(numbers, 5)}"


def plural(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def shortened(items: list[str], most: int, between: str = ", ") -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return between.join(items[:most]) + rest
