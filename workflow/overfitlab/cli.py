"""The `overfitlab` command."""

import argparse
import gc
import json
import os
import sys
import tempfile
import warnings
from pathlib import Path

from platformdirs import user_cache_path
lazy import pandas as pd

from overfitlab import __version__
from overfitlab.core.errors import UserError
from overfitlab.core.files import digest, write_text
from overfitlab.core.paths import PROJECT, SCRATCH, USER_CONFIG
lazy from overfitlab.core.tables import write_csv
lazy from overfitlab.data import new_rows
lazy from overfitlab.data.facts import Notes
lazy from overfitlab.data.read import cells, columns
lazy from overfitlab.data.source import Source
lazy from overfitlab.opened import OpenedClassifier, OpenedRegressor, open_model
lazy from overfitlab.plan.loading import read
lazy from overfitlab.report.remedies import NOT_THE_LIKELIEST

RUN_HELP = """\
usage: overfitlab run [TARGET ...] [--config KEY=VALUE ...] [--configfile FILE] [FLAG ...]

Trains what the config asks for, and writes results/<name>/report.html in this folder.
The same command goes on after an interruption, and repeats only what has changed.

  overfitlab run                                              the chapter, on MNIST
  overfitlab run --config dataset=cells.csv label=diagnosis   your own table
  overfitlab run results/mnist/figures/gains.png              one figure, and only what it needs

options:
  --config KEY=VALUE ...  set keys of the config; `overfitlab init` writes them all, with comments
  --configfile FILE       read keys from a YAML file, on top of overfitlab.yaml
  --cores N               use N cores; the default is all
  --profile slurm         submit the jobs to a Slurm cluster
  --dry-run               show what would run
  --forceall              train and write everything again
  --unlock                free this folder after a run was killed

Any other flag goes to Snakemake. `snakemake --help` lists them."""


def bundled_profile(name: str) -> str:
    bundled = PROJECT / "profiles" / name.removeprefix("profiles/")
    return str(bundled) if bundled.is_dir() and not Path(name).exists() else name


def writable_cache() -> None:
    """Snakemake keeps files in the user's cache folder, and fails at once if it cannot."""
    try:
        with tempfile.TemporaryFile(dir=user_cache_path("overfitlab", ensure_exists=True)):
            pass
    except OSError:
        os.environ["XDG_CACHE_HOME"] = str((SCRATCH / "cache").absolute())


def checked_config(name: str) -> str:
    """A copy as JSON. Snakemake's own reader knows only UTF-8, and names no line in its errors."""
    text = json.dumps(read(Path(name)), default=str)
    copy = SCRATCH / f"config-{digest(text)}.json"
    write_text(copy, text)
    return str(copy.absolute())


def run(flags: list[str]) -> None:
    """Become Snakemake, so that signals and the exit code need no forwarding."""
    if {"-h", "--help"} & set(flags):
        print(RUN_HELP)
        return
    ours = argparse.ArgumentParser("overfitlab run", add_help=False, allow_abbrev=False)
    ours.add_argument("--profile", action="append", default=[])
    ours.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[])
    options, words = ours.parse_known_args(flags)
    first = [f"--profile={bundled_profile(name)}" for name in options.profile]
    if options.configfile:
        first += ["--configfile", *map(checked_config, options.configfile)]
    command = ["-m", "snakemake", *first, "--snakefile", str(PROJECT / "Snakefile"), *words]
    writable_cache()
    os.execv(sys.executable, [sys.executable, *command])


def init() -> None:
    if USER_CONFIG.exists():
        raise UserError(f"{USER_CONFIG} exists already. Edit it, or delete it first.")
    USER_CONFIG.write_bytes((PROJECT / "config" / "config.yaml").read_bytes())
    print(f"Wrote {USER_CONFIG}. Runs in this folder read it; edit it, then: overfitlab run")


def predict(options: argparse.Namespace) -> None:
    output = options.output
    if output and output.exists() and any(map(output.samefile, (options.model, options.data))):
        raise UserError(f"{output} is an input. Give --output another name.")
    model, notes = open_model(options.model, OpenedClassifier, OpenedRegressor), Notes()
    if options.probabilities and not isinstance(model, OpenedClassifier):
        raise UserError("--probabilities is for classes, and this model predicts an amount.")
    if model.about["kind"] == "network":  # Numba would load this, only to look for a BLAS
        sys.modules.setdefault("scipy.linalg", None)  # type: ignore[arg-type]
    reading = {key: getattr(options, key) for key in ("sheet", "encoding", "decimal", "header")}
    ids = [options.id] if options.id else []
    frame = new_rows.read(Source(str(options.data), **reading), model.encoder_, ids, notes)
    found = [frame[columns.require(frame, name, "--id")].map(cells.spelled) for name in ids]
    name = model.about["label"] or "label"
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as remarks:
        if isinstance(model, OpenedClassifier):
            shares = pd.DataFrame(model.predict_proba(frame), frame.index, model.classes_)
            found.append(pd.Series(model.labels_for(shares.to_numpy()), frame.index, name=name))
            if options.probabilities:
                found.append(shares)
                if (found[-2] != shares.idxmax(axis=1)).any():
                    notes.add(NOT_THE_LIKELIEST)
        else:
            found.append(pd.Series(model.predict(frame), frame.index, name=name))
    for note in [*(note.text for note in notes), *(remark.message for remark in remarks)]:
        print(note, file=sys.stderr)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    write_csv(pd.concat(found, axis=1), output or sys.stdout)


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(
        "overfitlab", description="Does a model overfit, and what helps?"
    )
    main.add_argument("--version", action="version", version=f"overfitlab {__version__}")
    commands = main.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="make the report in this folder; takes any Snakemake flags")
    commands.add_parser("init", help=f"write {USER_CONFIG}, a commented config to edit")
    apply = commands.add_parser("predict", help="apply a saved model, and write labels as CSV")
    apply.add_argument("model", type=Path, metavar="MODEL", help="a run's model.npz")
    apply.add_argument("data", type=Path, metavar="DATA", help="a table, an .npz, or IDX images")
    apply.add_argument("--id", metavar="COLUMN", help="carry this column through, as the first")
    apply.add_argument("--probabilities", action="store_true", help="add a column for each class")
    apply.add_argument("-o", "--output", type=Path, help="a file, instead of standard output")
    apply.add_argument("--sheet", help="of a workbook that has several")
    apply.add_argument("--encoding", help="of a CSV file, such as cp1252")
    apply.add_argument("--decimal", choices=[".", ","], metavar="MARK", help="a CSV file's . or ,")
    apply.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether the first row holds names"
    )
    return main


def main() -> None:
    try:
        if sys.argv[1:2] == ["run"]:
            return run(sys.argv[2:])
        options = parser().parse_args()
        if options.command == "init":
            init()
        else:
            gc.set_threshold(200_000)  # or the imports would be searched for garbage many times
            predict(options)
            gc.freeze()  # which spares the exit one more search
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os._exit(1)
    except (UserError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
