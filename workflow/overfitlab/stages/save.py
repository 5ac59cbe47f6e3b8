"""Fit the winner, and save it.

Nothing stored holds a model, whose weights can outweigh the data many times. So the one that is
needed is made here: the winner of the contest or, on MNIST, the network that `selection` chose.
"""

from pathlib import Path
from typing import Any

from overfitlab.core.files import read_json
from overfitlab.models import saved
from overfitlab.models.average import exported
from overfitlab.models.competition import Competition
from overfitlab.models.contest import Contest
from overfitlab.models.winner import Member, Winner
from overfitlab.runs.evidence import Evidence


def save(files: list[Path], encoder: Path, model: Path, contest: Contest | None) -> None:
    evidence, description = Evidence(files), dict[str, Any]()
    if contest:
        winner = evidence.outcome.winner
        description |= {"variant": winner.name, "setting": winner.setting}
    else:
        ((best, *_),) = evidence.chosen().values()
        winner = Winner((Member(best.method, best.parameters),))
        contest = Contest(refit=False, rows=best.n_train)
        description |= {"variant": best.variant, "setting": best.setting or None}
    facts = evidence.facts
    fitted, problem = Competition(evidence.folds, facts.shape, contest).final(winner)
    description["n_train"] = len(problem.train.y)
    first, *others = (member.parameters for member in winner.members)
    description |= {"members": [first, *others]} if others else first
    arrays, about = exported(fitted)
    if problem.class_weights is not None:
        about["class_weights"] = problem.class_weights.tolist()
    about |= {"description": description, "label": facts.label, "classes": facts.classes}
    saved.save(model, arrays, about | {"encoder": read_json(encoder)})
