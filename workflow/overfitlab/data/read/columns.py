"""Deciding what each column is for, and taking the same columns from another table."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.messages import quote, quoted
from overfitlab.data.encode import Encoder, Features
from overfitlab.data.facts import Notes
from overfitlab.data.read import categories, cells, missing, pixels
from overfitlab.data.source import Source

ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*)|.*[a-z](Id|ID)")
SAVED_INDEX = re.compile(r"(?i)unnamed: [\d.]+|\.\.\.\d+|level_\d|__index_level_\d__")
COUNTER_NAME = re.compile(r"(?i)index|idx|row|rownames|no\.?|nr\.?|#")
WHO = "subj(ect)?|patient|participant|speaker|person|individual|respondent|volunteer|donor|animal"
WHO += "|mouse|user|customer|client|student|player|writer|author|employee"
CODE = "(id|no|nr|num|number|code|name|key|#)"
WHOSE = re.compile(
    rf"(?i)({WHO})\W?_?{CODE}?|(family|household)\W?_?{CODE}|id\W?_?({WHO})|[psu]id|name|e?-?mail"
)
LONG_CODE = 9  # digits, as of a phone number. Amounts so large seldom all have the same length
WHOSE_OR_WHEN = "as they say whose a row is, or when it was taken"
STRAY_FIX = "Correct or empty the cell, or list the column under `categorical` or `ignore`."


def find(frame: pd.DataFrame, name: str) -> str | None:
    """The column of this name, or else the only one that differs in case or spacing."""
    alike = [name] if name in frame else [n for n in frame if cells.fold(n) == cells.fold(name)]
    return alike[0] if len(alike) == 1 else None


def require(frame: pd.DataFrame, name: str, key: str) -> str:
    if found := find(frame, name):
        return found
    known = (
        f"Its columns are {quoted(frame.columns)}."
        if frame.attrs["named"]
        else f"No header row was found, so its columns are called 1 to {frame.shape[1]}; "
        "if it has one, set `header: true`."
    )
    file = frame.attrs["file"]
    raise UserError(f"{file} has no column {quote(name)}, which `{key}` names. {known}")


def find_all(frame: pd.DataFrame, names: Iterable[str]) -> set[str]:
    """Those of these columns that the table has."""
    return {found for name in names if (found := find(frame, name))}


def named_by(frame: pd.DataFrame, source: Source, key: str) -> str | None:
    """The column that `group` or `time` is set to, if any."""
    name = getattr(source, key)
    return None if name in ("auto", "none") else require(frame, name, key)


def says_whose(frame: pd.DataFrame, name: str) -> bool:
    """A name like `patient`, over codes or many names: `subject` may also be Math or Physics."""
    if not WHOSE.fullmatch(name):
        return False
    values = pd.Series([*map(cells.spelled, frame[name].unique())]).replace("", None).dropna()
    are_codes = values.str.contains(r"\d").all() and len(values) >= 3
    are_fractions = (pd.to_numeric(values, "coerce") % 1 > 0).any()
    return bool((are_codes or len(values) > cells.FEW) and not are_fractions)


def are_long_codes(column: pd.Series) -> bool:
    texts = filter(None, map(cells.spelled, column[:100]))
    digits = {len(text) if text.lstrip("+").isdigit() else 0 for text in texts}
    return len(digits) == 1 and digits.pop() >= LONG_CODE


def describe(
    frame: pd.DataFrame,
    source: Source,
    for_classes: bool,
    notes: Notes,
) -> tuple[Encoder, Features]:
    """An encoder that knows the columns but is not yet fitted, and the features that it needs."""
    ignored, declared, kept = (
        {require(frame, name, key) for name in getattr(source, key)}
        for key in ("ignore", "categorical", "keep")
    )
    aside = {named_by(frame, source, key) for key in ("group", "time")}
    reasons: dict[str, str] = {}
    parsed, texts, units = {}, {}, dict[str, str]()
    is_array, first = frame.attrs.get("is_array"), frame.iloc[0].to_numpy()
    for position, (name, kind) in enumerate(frame.dtypes.items()):
        leads = position == len(reasons) < frame.shape[1] - 1 and not is_array
        may_count = leads and (for_classes or (bool(reasons) and name.startswith("X")))
        is_text, is_free = kind.kind == "O", name not in kept
        may_be_code = is_text or not abs(first[position]) < 10 ** (LONG_CODE - 1)
        is_code = is_free and may_be_code and not is_array and are_long_codes(frame[name])
        if name in ignored:
            reasons[name] = "as `ignore` asks"
        elif name in declared:
            texts[name] = cells.to_categories(frame[name])
        elif is_free and (name in aside or says_whose(frame, name)):
            reasons[name] = WHOSE_OR_WHEN
        elif is_free and is_id(frame, name, may_count):
            reasons[name] = "as IDs or row numbers"
        elif not (is_text or is_code or name in frame.attrs.get("nominal", ())):
            continue
        elif is_amount(reading := cells.Reading(frame[name])) and not is_code:
            parsed[name] = reading.numbers(reading.unit, STRAY_FIX)
            units |= {name: reading.unit} if reading.unit else {}
        elif is_free and len(reading.cells) > max(
            cells.FEW, reading.counts[~reading.is_missing].sum() / 2
        ):
            reasons[name] = "as text that seldom repeats, such as names or dates"
        else:
            texts[name] = cells.to_categories(frame[name])
    for reason in dict.fromkeys(reasons.values()):
        names = (name for name in reasons if reasons[name] == reason)
        notes.add(f"Columns left out {reason}: {quoted(names)}.", "left out")
    for name, unit in units.items():
        notes.add(f"Column {quote(name)} is read as numbers in {unit}.")
    hashed = [name for name in texts if categories.may_be_private(texts[name])]
    texts |= {name: categories.hashed(texts[name]) for name in hashed}
    encoder = Encoder(
        columns=frame.shape[1] if is_array else list(frame.columns),
        named=frame.attrs["named"],
        image=frame.attrs.get("image"),
        dropped=list(reasons),
        units=units,
        categories={name: [] for name in texts},
        hashed=hashed,
        missing=list(source.missing),
    )
    features = Features(encoder.numeric, matrix(frame, encoder.numeric, parsed), texts)
    if texts or not are_pixels(features, encoder.image):
        found = missing.codes_in(features.numbers, features.names)
        codes = {name: code for name, code in found.items() if name not in kept}
        for code in dict.fromkeys(codes.values()):
            names = (name for name in codes if codes[name] == code)
            notes.add(missing.note(code, names), "warning")
        numbers = missing.without_codes(features.numbers, features.names, codes)
        return replace(encoder, codes=codes), features._replace(numbers=numbers)
    side = pixels.square_side(len(features.names))
    encoder = replace(encoder, pixels=True, image=encoder.image or (side and (side, side)) or None)
    return encoder, features._replace(numbers=features.numbers.astype(np.uint8, copy=False))


def is_amount(reading: cells.Reading) -> bool:
    is_nominal = reading.column.name in reading.column.attrs.get("nominal", ())
    return reading.is_meant_as_numbers() and not is_nominal


def are_pixels(features: Features, image: tuple[int, ...] | None) -> bool:
    if image and features.numbers.dtype == np.uint8:
        return True
    called_pixels = all(name.lower().startswith(("pixel", "px")) for name in features.names)
    suggested = bool(image) or called_pixels or pixels.could_be_image(len(features.names))
    return suggested and pixels.fill_the_byte_range(features.numbers)


def is_id(frame: pd.DataFrame, name: str, may_count: bool) -> bool:
    """Row numbers would give the label away in a sorted file. As the x of a curve they are data."""
    may_repeat = ID_NAME.fullmatch(name) or SAVED_INDEX.fullmatch(name)
    if not (may_repeat or may_count or COUNTER_NAME.fullmatch(name)):
        return False
    values, distinct = pd.to_numeric(frame[name], "coerce").to_numpy(float), frame[name].nunique()
    if np.any(values > np.floor(values)):
        return False
    if may_repeat:
        return bool(distinct > min(cells.FEW, len(frame) - 1))
    if COUNTER_NAME.fullmatch(name) or (
        re.fullmatch(r"X(\.\d)?", name) and all(np.diff(values) > 0)
    ):
        return bool(distinct == len(frame))
    steps = np.diff(values)
    return bool(
        values[0] <= frame.index[0] and np.all((steps >= 1) & (steps <= np.diff(frame.index)))
    )


def matrix(frame: pd.DataFrame, names: list[str], parsed: dict[str, Array]) -> Array:
    numbers = frame if names == list(frame.columns) else frame[names]
    values = (numbers.assign(**parsed) if parsed else numbers).to_numpy()
    if values.dtype.kind == "f" and (infinite := np.isinf(values).any(axis=0)).any():
        cells.finite(frame[names[infinite.argmax()]], values[:, infinite.argmax()])
    return np.asarray(values)


def conform(frame: pd.DataFrame, encoder: Encoder) -> Features:
    """The encoder's features from another table, whose label column has been taken out."""
    file, image = frame.attrs["file"], frame.attrs.get("image")
    if image and encoder.image and image != encoder.image:
        found, needed = (" × ".join(map(str, shape)) for shape in (image, encoder.image))
        raise UserError(f"{file} has images of {found}, but those trained on are {needed}.")
    if frame.attrs.get("is_array") and encoder.categories:
        raise UserError(f"{file} lacks the text columns {quoted(encoder.categories)}.")
    frame = missing.all_emptied(with_names_of(frame, encoder), encoder.missing)
    texts = {*frame.select_dtypes(object), *encoder.units}
    parsed = {
        name: cells.to_numbers(
            frame[name], encoder.units.get(name, ""), "Correct or empty the cell."
        )
        for name in encoder.numeric
        if name in texts
    }
    numbers = matrix(frame, encoder.numeric, parsed)
    codes = {name: code for name, code in encoder.codes.items() if name in encoder.numeric}
    numbers = missing.without_codes(numbers, encoder.numeric, codes)
    if encoder.pixels and not pixels.are_bytes(numbers):
        row, position = np.argwhere(~np.isin(numbers, np.arange(256)))[0]
        problem = "is no whole number from 0 to 255, as the training data's pixels are."
        raise cells.fault(frame[encoder.numeric[position]], row, problem)
    known_values = {
        name: frame[name].map(cells.spelled).map(cells.usual_spelling).to_numpy(object)
        if encoder.merges_codes
        else categories.as_known(frame[name], known, name in encoder.hashed)
        for name, known in encoder.categories.items()
    }
    numbers = numbers.astype(np.uint8, copy=False) if encoder.pixels else numbers
    return Features(encoder.numeric, numbers, known_values)


def with_names_of(frame: pd.DataFrame, encoder: Encoder) -> pd.DataFrame:
    """Columns are matched by name, or by position where either side has no names."""
    file, wanted = frame.attrs["file"], [*encoder.numeric, *encoder.categories]
    if frame.attrs["named"] and encoder.named:
        others = frame.drop(columns=frame.columns.intersection(wanted))
        found = {name: find(others, name) for name in wanted if name not in frame}
        if absent := [name for name in found if not found[name]]:
            raise UserError(
                f"{file} has no column {quoted(absent)}, which the training data had. "
                f"Its columns are {quoted(frame.columns)}."
            )
        return frame.rename(columns={old: name for name, old in found.items()})
    if frame.shape[1] > len(encoder.names) and frame.attrs["named"]:
        frame = frame.drop(columns=[name for name in frame if is_id(frame, name, False)])
    may_lack_dropped = bool(encoder.pixels or frame.attrs.get("is_array"))
    for names in [encoder.names, encoder.numeric] if may_lack_dropped else [encoder.names]:
        if frame.shape[1] == len(names):
            return frame.set_axis(names, axis=1)
    raise UserError(
        f"{file} has {frame.shape[1]:,} columns besides any label, but the training data had "
        f"{len(encoder.names):,}. Give it the same columns in the same order."
    )
