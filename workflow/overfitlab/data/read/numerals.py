"""Numbers as people write them: 1.5, 1,5, 1 234,5, −3, (12), 45%, $1,200."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

# What stands for "no value" among numbers. Among words, each of these is a word like any other.
MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "null", "none", "<na>", "#n/a", "\\n", "?", ".", "-", "–", "—"}
)

CURRENCY = "[$€£¥₹]"
WRITTEN = re.compile(
    rf"(?P<sign>[+-]?)(?P<prefix>{CURRENCY}?) ?(?P<inner_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<exponent>[eE][+-]?\d+)?(?P<last_sign>-?)"
    rf" ?(?P<suffix>%|{CURRENCY}|(?:°|[^\W\d_])[^\s\d]{{0,7}})?"
)
PLAIN = re.compile(r"-?[0-9]+\.([0-9]{1,2}|[0-9]{4,})")  # 1.234 might be a thousand
SPELLINGS = str.maketrans("−–’", "--'")


def _digits_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}' ]\d{{3}})+"
    return re.compile(rf"(?P<whole>\d*|{grouped})(?:[{decimal}](?P<fraction>\d*))?")


DIGITS = {".": _digits_pattern(".", ","), ",": _digits_pattern(",", ".")}


class Numeral(NamedTuple):
    readings: dict[str, float]  # the value under each decimal mark that fits
    unit: str

    @property
    def value(self) -> float | None:
        """None where it depends on the decimal mark, as with 1.234."""
        values = set(self.readings.values())
        return values.pop() if len(values) == 1 else None


def is_missing(cell: str | float) -> bool:
    return cell.lower() in MISSING if isinstance(cell, str) else cell != cell


def parse(text: str | float) -> Numeral | None:
    if not isinstance(text, str):
        return None if text != text else Numeral(dict.fromkeys(DIGITS, float(text)), "")
    if PLAIN.fullmatch(text):  # most numbers, and many times quicker
        return Numeral({".": float(text)}, "")
    text = unicodedata.normalize("NFKC", text).translate(SPELLINGS).strip()
    in_brackets = text.startswith("(") and text.endswith(")")  # an accountant's minus
    match = WRITTEN.fullmatch(text[1:-1] if in_brackets else text)
    if not match:
        return None
    negative = in_brackets or "-" in match.group("sign", "inner_sign", "last_sign")
    readings = {}
    for mark, pattern in DIGITS.items():
        if digits := pattern.fullmatch(match["digits"]):
            whole = re.sub(r"\D", "", digits["whole"])
            value = float(f"{whole}.{digits['fraction'] or 0}{match['exponent'] or ''}")
            readings[mark] = -value if negative else value
    if match["exponent"] and len(readings) == 2:  # nobody groups thousands before an exponent
        del readings["." if "," in match["digits"] else ","]
        readings = dict.fromkeys(DIGITS, *readings.values())
    return Numeral(readings, match["prefix"] + (match["suffix"] or "")) if readings else None


def evident_marks(numerals: Iterable[Numeral | None]) -> set[str]:
    """The decimal marks that these numbers cannot be read without."""
    return {mark for n in numerals if n and len(n.readings) == 1 for mark in n.readings}
