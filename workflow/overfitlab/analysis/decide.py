"""The job between a sweep and the runs that use its choice."""

from overfitlab.analysis.selection import choose, with_errors
from overfitlab.errors import UserError
from overfitlab.files import write_json
from overfitlab.layout import Layout
from overfitlab.planning.plan import Schedule
from overfitlab.studies.entries import choice_key
from overfitlab.studies.selection import SWEEPS
from overfitlab.studies.settings import Settings
from overfitlab.tables.collect import find, run_row, runs_frame
from overfitlab.tables.results import where


def decide(layout: Layout, settings: Settings, schedule: Schedule, decision: str) -> None:
    found = (one for seed, parts in schedule.items() for one in find(layout, settings, seed, parts))
    runs = runs_frame([run_row(*one) for one in found])
    sweeps = ["learning_rate"] if decision == "rate" else list(SWEEPS)
    chosen = where(choose(with_errors(where(runs, sweep=sweeps))), chosen=True)
    if decision == "rate" and chosen.empty:
        raise UserError("Training diverged at every rate in `grids.learning_rate`. Add lower ones.")
    choices = {choice_key(row.sweep, row.n_train): row.value for row in chosen.itertuples()}
    write_json(layout.decision(decision), choices)
