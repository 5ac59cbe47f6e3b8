from dataclasses import replace

import numpy as np
import pytest

from overfitlab.data.fetch.catalog import NAMED
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.trainer import Trainer
from overfitlab.runs import checkpoint
from overfitlab.runs.checkpoint import Checkpoints
from overfitlab.runs.execute import Fold, examples
from overfitlab.runs.run import Run

PLAIN = Recipe((20, 9), epochs=9, l2=0.1, dropout=0.2, input_dropout=0.1, learning_rate=0.1)
EVERYTHING = replace(
    PLAIN,
    activation="relu",
    momentum=0.9,
    momentum_ramp=5,
    schedule="on-stall",
    schedule_epochs=1,
    max_norm=1.0,
    dropout_masks="example",
    rotation=10.0,
    elastic=8.0,
)


@pytest.fixture
def execute(mnist, tmp_path, monkeypatch):
    """Trains runs as a job does, and is killed before the epoch after `epochs`."""
    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN", 0)
    held_out = {name: examples(getattr(mnist, name).first(50)) for name in ("validation", "test")}
    fold = Fold(mnist.train.first(60), held_out, NAMED["mnist"].shape)
    epoch = Trainer.epoch

    def run(runs, epochs=None):
        done = []

        def counted(trainer):
            if len(done) == epochs:
                raise KeyboardInterrupt
            done.append(epoch(trainer))

        monkeypatch.setattr(Trainer, "epoch", counted)
        job = Checkpoints(tmp_path / "job.npz", "seed 1")
        results = fold.execute(dict.fromkeys(runs, ("test",)), job)
        job.clear()
        return [(result.measures, result.arrays) for result in results], len(done)

    return run


@pytest.mark.parametrize(
    "runs",
    [
        [Run(PLAIN, 60, 1)],
        [Run(PLAIN, 110, 1, with_validation=True)],
        [Run(replace(EVERYTHING, patience=patience), 60, 1) for patience in (None, 1, 9)],
    ],
)
def test_a_run_killed_twice_loses_no_saved_epoch_and_ends_in_the_same_bits(
    execute, runs, tmp_path, capsys
):
    whole, epochs = execute(runs)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            execute(runs, 3)
    resumed, rest = execute(runs)
    np.testing.assert_equal(resumed, whole)
    assert rest == epochs - 6
    assert not list(tmp_path.iterdir())
    progress = capsys.readouterr().err
    assert "seed 1: epoch 2 of 9" in progress
    assert "seed 1: going on from epoch 6" in progress


def test_after_a_damaged_checkpoint_the_run_starts_again(execute, tmp_path):
    runs = [Run(PLAIN, 60, 1)]
    with pytest.raises(KeyboardInterrupt):
        execute(runs, 3)
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:5000])
    np.testing.assert_equal(execute(runs), execute(runs))


def test_a_run_with_the_validation_rows_is_not_scored_on_them(execute):
    ((measures, _),), _ = execute([Run(PLAIN, 110, 1, with_validation=True)])
    assert measures["n_fitted"] == 110
    assert not any("validation" in name for name in measures)
