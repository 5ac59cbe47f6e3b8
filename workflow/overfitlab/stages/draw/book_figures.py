"""The chapter's own figures: the author's run, over the band of our seeds."""

from matplotlib.axes import Axes

from overfitlab.core.tables import where
from overfitlab.stages.draw import style
from overfitlab.stages.draw.evidence import Evidence
from overfitlab.studies.claims import built_in_claims
from overfitlab.studies.replay import LEARNING_RATES, authors_cost


def published(claim: str) -> list[float]:
    return [float(c.published) for c in built_in_claims() if c.id == claim and c.published]


def by_epoch(
    ax: Axes, evidence: Evidence, variant: str, n: int, splits: tuple[str, ...], measure: str
) -> None:
    epochs = evidence.table("epochs", variant=variant, n_train=n, split=list(splits))
    epochs = epochs.assign(cost=authors_cost(epochs))
    seeds = list(
        evidence.table("runs", study="variants", variant=variant, n_train=n, chapter_settings=True)[
            "seed"
        ]
    )
    ours, his = where(epochs, study="variants", seed=seeds), where(epochs, study="replay")
    colour, marks = style.colour(variant), []
    for split in splits:
        curve = where(his, split=split).set_index("epoch")[measure]
        label = f"replay, {style.SPLIT_NAMES[split]}" if len(splits) > 1 else "replay"
        dashes = style.DASHES[split] if len(splits) > 1 else "-"
        ax.plot(curve, dashes, color=colour, label=label, linewidth=1.2)
        label = f"our {len(seeds)} seeds" if split == splits[-1] else ""
        style.band(ax, where(ours, split=split), "epoch", measure, color=colour, label=label)
        if measure == "accuracy":
            claim = f"{variant}-{n}-{'peak' if split == 'test' else 'training'}"
            marks += [(curve.idxmax(), value) for value in published(claim)]
        elif split == "test":
            turns = published(f"{variant}-{n}-turn")
            marks += [(epoch, curve[int(epoch)]) for epoch in turns]
    if marks:
        label = "published peak" if measure == "accuracy" else "published turn"
        ax.plot(*zip(*marks, strict=True), label=label, **style.PUBLISHED)
    if (splits, measure) == (("train",), "cost"):
        style.logarithmic(ax, "y")  # or the cost would seem to stop falling
    else:
        first = 2 if n > 1000 else 20 if (splits, measure) == (("test",), "accuracy") else 6
        shown = [rows[rows["epoch"] >= first][measure] for rows in (his, ours)]
        style.zoom(ax, [*shown[0], *shown[1].quantile([0.002, 0.998]), *(y for _, y in marks)])
    split_name = style.SPLIT_NAMES[splits[0]] if len(splits) == 1 else ""
    unit = " (%)" if measure == "accuracy" else ", with the penalty" if variant == "l2" else ""
    ax.set(xlabel="epoch", ylabel=f"{split_name} {measure}{unit}".strip())
    style.legend(ax, 2 if len(splits) > 1 else 3)


def learning_curve(ax: Axes, evidence: Evidence) -> None:
    runs = evidence.table("runs", study="replay", variant="learning-curve")
    curves = (
        ("learning-curve", "network", runs, style.BLUE),
        (
            "svm",
            "SVM",
            evidence.table("svm") if evidence.table.named("svm") else runs[:0],
            style.SKY,
        ),
    )
    for claim, label, rows, colour in curves:
        if len(rows):
            sizes = rows["n_train"]
            ax.plot(sizes, rows["validation_accuracy"], ".-", color=colour, label=label)
            values = [published(f"{claim}-{n}")[0] for n in sizes]
            ax.plot(sizes, values, label="published" if rows is runs else "", **style.PUBLISHED)
    style.logarithmic(ax, "x")
    ax.set_xticks([100, 1000, 10_000, 50_000])
    ax.set(xlabel="training images", ylabel="validation accuracy (%)")
    style.legend(ax)


def initializers(ax: Axes, evidence: Evidence, width: int) -> None:
    for init, colour in ("scaled", style.SKY), ("large", style.BLUE):
        epochs = evidence.table("epochs", study="replay", variant=f"{init}-init-{width}")
        ax.plot(epochs["epoch"], epochs["accuracy"], color=colour, label=f"{init} weights")
    if width == 30:
        firsts = [published(f"{init}-init-first-epoch")[0] for init in ("scaled", "large")]
        ax.plot([1, 1], firsts, label="published", **style.PUBLISHED)
    ax.set(xlabel="epoch", ylabel="validation accuracy (%)")
    style.legend(ax)


def rates(ax: Axes, evidence: Evidence) -> None:
    for rate, (dashes, colour) in zip(
        LEARNING_RATES, [("--", style.BLUE), ("-", style.BLUE), ("-", style.SKY)], strict=True
    ):
        epochs = evidence.table("epochs", study="replay", variant=f"rate-{rate}")
        ax.plot(epochs["epoch"], authors_cost(epochs), dashes, color=colour, label=f"η = {rate}")
    ax.set(xlabel="epoch", ylabel="training cost, with the penalty")
    style.legend(ax)
