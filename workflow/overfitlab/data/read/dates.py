"""Dates as numbers in the order of time. pandas parses them, and we settle which part is which."""

import re
import warnings

import pandas as pd

from overfitlab.data.read import cells

PERIOD = r"^(\d{4})\W?[QWMqwm](\d\d?)$"  # as in 2024Q1 or 2024-W05
# What a date's first number can be, and how pandas is told so.
ORDERS = {"month": {}, "day": {"dayfirst": True}, "year": {"yearfirst": True}}
CLOCK = r"[ T]\d\d?:\d\d.*"
SAMPLE = 30


def as_times(column: pd.Series) -> pd.Series | None:
    """Nothing unless nearly all cells are dates, in one clear order. A gap takes the time above."""
    if column.dtype != object:
        return None
    text = column.astype(str)
    if text[:SAMPLE].str.fullmatch(PERIOD).any():
        year, part = (pd.to_numeric(digits) for _, digits in text.str.extract(PERIOD).items())
        readings = [100 * year + part]
    elif look_like_dates(pd.Series(text[: 10 * SAMPLE].unique()[:SAMPLE])):
        # Days and times of day repeat, so each is parsed once. Some forms are slow to parse.
        day = text.str.replace(CLOCK, "", regex=True)
        clock = "1970-01-01 " + text.str.replace(f"^.*?({CLOCK})?$", r"\1", regex=True).str[1:]
        since_midnight = each_once(clock.str.strip(), "year").fillna(0)
        orders = ["year"] if day.str.match(r"\d{4}\D").any() else ORDERS
        readings = [each_once(day, order) + since_midnight for order in orders]
    else:
        return None
    most = max(reading.count() for reading in readings)
    whole = [r.ffill().bfill() for r in readings if r.count() == most >= 0.9 * len(column)]
    if len({reading.rank().to_numpy().tobytes() for reading in whole}) > 1:
        # The file's own order settles it. Or else the wrong reading scatters days over years.
        in_order = [r for r in whole if r.is_monotonic_increasing or r.is_monotonic_decreasing]
        spans = sorted(whole, key=lambda reading: reading.max() - reading.min())
        is_tight = 3 * (spans[0].max() - spans[0].min()) < spans[1].max() - spans[1].min()
        whole = in_order or (spans if is_tight else [])
    return whole[0] if whole else None


def from_parts(frame: pd.DataFrame, name: str) -> pd.Series | None:
    """Years, with the months and any days that stand in columns beside them."""
    place = frame.columns.get_loc(name)
    near = frame.iloc[:, max(place - 2, 0) : place + 3].select_dtypes("number")
    if name not in near or not near[name].dropna().between(1900, 2100).all():
        return None
    near = near.loc[:, ~(near % 1 > 0).any() & (near.min() == 1)].astype(float)
    months, days = near.loc[:, near.max() == 12], near.loc[:, near.max().between(28, 31)]
    if months.empty:
        return None
    months_since = 12 * frame[name].astype(float) + months.iloc[:, 0]
    return (31 * months_since + (0 if days.empty else days.iloc[:, 0])).ffill().bfill()


def each_once(text: pd.Series, order: str) -> pd.Series:
    codes, distinct = pd.factorize(text)
    return seconds(pd.Series(distinct), order, strictly=True).take(codes).set_axis(text.index)


def look_like_dates(sample: pd.Series) -> bool:
    """pandas would make a date of many a number, too."""
    return bool(seconds(sample.where(sample.map(cells.is_word)), "month").notna().mean() > 0.5)


def seconds(text: pd.Series, order: str, strictly: bool = False) -> pd.Series:
    """`strictly` refuses a date such as 25/3/21, for which pandas would try another order."""
    text = text.where(text.str.contains(r"\d\D+\d|\d\d.*[a-z]|[a-z].*\d\d", flags=re.IGNORECASE))
    with warnings.catch_warnings(action="ignore"):
        dates = pd.to_datetime(text, "coerce", utc=True, **ORDERS[order])
        if dates.count() < text.count():  # one format does not fit all, so each is parsed alone
            dates = pd.to_datetime(text, "coerce", utc=True, format="mixed", **ORDERS[order])
    is_date = dates.dt.year.between(1600, 2200)
    if strictly:
        first = pd.to_numeric(text.str.extract(r"(\d+)")[0], "coerce")
        is_date &= (first % 100 == getattr(dates.dt, order) % 100) | (first > 9999)
    return (dates.where(is_date) - pd.Timestamp("1970", tz="UTC")).dt.total_seconds()
