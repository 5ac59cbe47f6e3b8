"""Text as a model's categories. A column that may be private is kept as hashes."""

import hashlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.data.read import cells

MANY, RARE = 8, 3  # values in a column, and rows of a value
# pandas reads these as empty, so a DataFrame cannot tell them from an empty cell. ARFF writes ?.
GAPS = frozenset({"na", "n/a", "nan", "null", "none", "<na>", "#n/a", "?"})


def may_be_private(texts: Array) -> bool:
    """Many values, as names have, or one so rare that it may be a remark on a single person."""
    counts = pd.Series(texts).value_counts()
    return bool(len(counts) >= MANY or (counts.drop("", errors="ignore") < RARE).any())


def loosely(text: str) -> str:
    """What all spellings of a value share."""
    usual = cells.usual_spelling(text).casefold()
    return "" if usual in GAPS else usual


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def stored(text: str, is_hashed: bool) -> str:
    return f"{digest(loosely(text))}-{digest(text)}" if is_hashed else text


def key_of(value: str, is_hashed: bool) -> str:
    """Of a stored value."""
    return value.partition("-")[0] if is_hashed else loosely(value)


def hashed(texts: Array) -> Array:
    codes, distinct = pd.factorize(texts)
    return np.asarray(np.array([stored(text, True) for text in distinct], object)[codes])


def as_known(column: pd.Series, known: Sequence[str], is_hashed: bool) -> Array:
    """Each cell by itself: the known value that it is, or else the only one spelled like it."""
    keys = {value: key_of(value, is_hashed) for value in known}
    counts = Counter(keys.values())
    alike = {key: value for value, key in keys.items() if counts[key] == 1}
    codes, distinct = pd.factorize(column.to_numpy(), use_na_sentinel=False)
    texts = (cells.TRUTH.get(text.lower(), text) for text in map(cells.spelled, distinct))
    values = (stored(text, is_hashed) for text in texts)
    matched = [v if v in keys else alike.get(key_of(v, is_hashed), v) for v in values]
    return np.asarray(np.array(matched, object)[codes])


def tells_gaps_apart(known: Sequence[str], is_hashed: bool) -> bool:
    empty = key_of(stored("", is_hashed), is_hashed)
    return sum(key_of(value, is_hashed) == empty for value in known) > 1
