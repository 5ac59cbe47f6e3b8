"""Digests of networks that between them use every method, to compare across CPUs."""

import gc
import hashlib
from dataclasses import replace

import numpy as np

from overfitlab.models.network.kernel.inputs import Inputs
from overfitlab.models.network.predictor import Examples
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.streams import Streams
from overfitlab.models.network.trainer import train

SHARED = {"learning_rate": 0.1, "epochs": 3, "l1": 0.01, "l2": 0.1, "max_norm": 0.8}
SHARED |= {"schedule": "by-epoch", "schedule_epochs": 1, "schedule_factor": 0.3}
WIDE = {"hidden": (260, 45), "batch_size": 70, "activation": "relu", "output": "softmax"}
DISTORTED = {"rotation": 20.0, "zoom": 0.1, "shift": 1.0, "elastic": 8.0}
RECIPES = [
    Recipe(**SHARED, **WIDE, dropout=0.5, dropout_masks="example", momentum=0.9, momentum_ramp=2),
    Recipe(**SHARED, **WIDE, **DISTORTED, init_sd=0.05, balanced=True),
    Recipe(**SHARED, activation="tanh", output="softmax", cost="quadratic", input_dropout=0.2),
]
RECIPES += [replace(recipe, precision="float32") for recipe in RECIPES]


def examples(sparse=True):
    random = np.random.RandomState(0)
    x = (random.randint(256, size=(150, 144)) * (random.rand(150, 144) < 0.3)).astype(np.uint8)
    inputs = Inputs.of_rows(x if sparse else x / 256)
    return Examples(inputs, random.randint(10, size=150), 2 * random.rand(150), (12, 12))


def digests(sparse=True):
    rows, found = examples(sparse), []
    for recipe in RECIPES:
        training = train(recipe, rows, 10, Streams(0), {"train": rows})
        assert not training.diverged
        arrays = [*training.network.weights, *training.network.biases, training.scores["train"]]
        found.append(hashlib.sha256(np.concatenate(arrays, axis=None).tobytes()).hexdigest())
    return found


if __name__ == "__main__":
    gc.disable()  # which only slows the compiler down
    print(*digests())
