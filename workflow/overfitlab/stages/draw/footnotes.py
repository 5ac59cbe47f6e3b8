"""The settings of the runs in a figure, in words."""

from collections.abc import Iterable

import pandas as pd

from overfitlab.studies.words import listing


def choice_of(values: Iterable[float]) -> str:
    distinct = [f"{value:,.4g}" if value % 1 else f"{value:,.0f}" for value in sorted(set(values))]
    return listing([*distinct], "or") if len(distinct) <= 3 else f"{distinct[0]} to {distinct[-1]}"


def either(values: Iterable[str]) -> str:
    return listing([*dict.fromkeys(values)], "or")


def settings_of(runs: pd.DataFrame) -> str:
    """Penalties, dropout and patience are those of the runs that use them."""
    if runs.empty:
        return ""
    whole = runs[runs["patience"].isna() & ~runs["diverged"]]
    layers = runs["hidden"].fillna("0").drop_duplicates()
    widths = either(layers.str.replace(" ", " + "))
    parts = [
        f"{choice_of(runs['n_train'])} training rows",
        f"{choice_of(whole['epochs'])} epochs" if len(whole) else "",
        f"{choice_of(map(int, layers)) if layers.str.isdigit().all() else widths} hidden units",
        f"{either(runs['init'])} starting weights",
        f"{either(runs['cost_function'])} cost",
        f"η = {choice_of(runs['learning_rate'])}",
        f"batches of {choice_of(runs['batch_size'])}",
    ]
    names = {"l1": "L1's λ =", "l2": "L2's λ =", "dropout": "dropout of", "patience": "patience of"}
    for column, name in names.items():
        if len(used := runs[column][(runs[column] > 0) | (runs["sweep"] == column)]):
            parts.append(f"{name} {choice_of(used)}")
    return f"Settings: {'; '.join(filter(None, parts))}."
