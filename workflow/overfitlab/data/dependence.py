"""Which rows belong together: those of one group, or neighbours in time."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.messages import quote
from overfitlab.data.encode import Features
from overfitlab.data.read import cells, columns, dates, numerals

STEM = r"[-_. /#][A-Za-z]{0,8}\d+(\.\w{2,4})?$"  # as in s12_3, or s12-visit3.wav
STRETCHES = 25  # of time, five to a block


@dataclass(frozen=True)
class Dependence:
    group: str | None = None
    by_stem: bool = False  # the group is its column's text, less the number at its end
    time: str | None = None
    by_order: bool = False  # the file's order is that of time
    copies: bool = False  # rows with the same inputs belong together
    kept_group: str | None = None  # a column of groups that `keep` makes an input instead

    def __str__(self) -> str:
        named = [f"{key}: {name}" for key in ("group", "time") if (name := getattr(self, key))]
        return "; ".join(named) or (
            "order" if self.by_order else "copies" if self.copies else "rows"
        )

    def keys(self, frame: pd.DataFrame) -> pd.Series:
        """Each row's group, where the table says it."""
        if not (name := self.group and columns.find(frame, self.group)):
            return pd.Series(None, frame.index, object)
        if (keys := frame[name]).dtype == object:
            codes, distinct = pd.factorize(keys.to_numpy(), use_na_sentinel=False)
            text = pd.Series(map(cells.spelled, distinct), dtype="str").str.normalize("NFKC")
            text = text.str.lower()  # P7 and p7. are one patient
            text = text.mask(text.isin(numerals.MISSING)).str.rstrip(".,;")
            text = text.str.replace(STEM, "", regex=True) if self.by_stem else text
            keys = text.take(codes).set_axis(frame.index)
        # Merged cells, too, leave a name only on the first of its rows.
        is_given_once = keys.isna().mean() > 0.2 and keys.nunique() > 0.9 * keys.count()
        return keys.ffill() if is_given_once and keys[:1].notna().all() else keys

    def times(self, frame: pd.DataFrame) -> pd.Series:
        if not (name := self.time and columns.find(frame, self.time)):
            return pd.Series(np.arange(len(frame)) if self.by_order else np.nan, frame.index)
        if (times := dates.from_parts(frame, name)) is not None:
            return times
        if (numbers := pd.to_numeric(frame[name], "coerce")).notna().mean() >= 0.9:
            return numbers.ffill().bfill()
        if (times := dates.as_times(frame[name])) is None:
            raise UserError(
                f"{frame.attrs['file']}, column {quote(name)}, which `time` names, should hold "
                "numbers or dates of one clear form, such as 2024-03-25."
            )
        return times

    def columns(self, frame: pd.DataFrame, features: Features) -> list[str]:
        """Its own, and any text that tells the groups apart, and so is one more name for them."""
        found, keys = [name for name in (self.group, self.time) if name], self.keys(frame)
        for name, text in features.categories.items() if self.group else ():
            pairs = set(zip(keys[keys.notna()], text[keys.notna()], strict=True))
            groups, values = ({pair[side] for pair in pairs} for side in (0, 1))
            is_finer = len(values) == len(pairs)  # as a pupil's name is than the school's
            if is_finer or (len(groups) == len(pairs) and len(values) > max(4, len(pairs) / 2)):
                found.append(name)
        return found

    def clusters(self, frame: pd.DataFrame, features: Features) -> Array:
        """Numbers from 0 that dependent rows share. By time, they count from the latest."""
        codes = copies_of(features) if self.copies else pd.factorize(self.keys(frame))[0]
        clusters = np.where(codes < 0, codes.max() + np.cumsum(codes < 0), codes)
        if (times := self.times(frame)).isna().all():
            return clusters
        starts = times.groupby(clusters).transform("min")
        share = (starts.rank(method="min", ascending=False) - 1) / len(starts)
        return np.asarray(np.unique((share * STRETCHES).astype(int), return_inverse=True)[1])


def copies_of(features: Features) -> Array:
    rows = zip(features.numbers, features.coded()[0], strict=True)
    hashes = np.array([hash(numbers.tobytes() + codes.tobytes()) for numbers, codes in rows])
    return np.asarray(pd.factorize(hashes)[0])
