"""The data sets known by name. The Snakefile imports this, so it stays free of NumPy."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from overfitlab.data.source import Shape

TRAIN_IMAGES = "train-images-idx3-ubyte"
TRAIN_LABELS = "train-labels-idx1-ubyte"
TEST_IMAGES = "t10k-images-idx3-ubyte"
TEST_LABELS = "t10k-labels-idx1-ubyte"


@dataclass(frozen=True)
class NamedDataset:
    title: str
    credit: str
    hashes: dict[str, str]  # of the unpacked files, since good copies differ in their gzip wrapping
    mirrors: tuple[str, ...]
    classes: tuple[str, ...]
    shape: Shape = Shape(  # noqa: RUF009 (a Shape is frozen)
        task="classification",
        train_rows=50_000,
        validation_rows=10_000,
        test_rows=10_000,
        inputs=784,
        classes=10,
        pixels=True,
        image=(28, 28),
        numeric=784,
    )


NAMED = {
    "mnist": NamedDataset(
        title="MNIST",
        credit="MNIST is by Yann LeCun, Corinna Cortes and Christopher Burges (CC BY-SA 3.0).",
        hashes={
            TRAIN_IMAGES: "ba891046e6505d7aadcbbe25680a0738ad16aec93bde7f9b65e87a2fc25776db",
            TRAIN_LABELS: "65a50cbbf4e906d70832878ad85ccda5333a97f0f4c3dd2ef09a8a9eef7101c5",
            TEST_IMAGES: "0fa7898d509279e482958e8ce81c8e77db3f2f8254e26661ceb7762c4d494ce7",
            TEST_LABELS: "ff7bcfd416de33731a308c3f266cc351222c34898ecbeaf847f06e48f7ec33f2",
        },
        mirrors=(
            "https://ossci-datasets.s3.amazonaws.com/mnist/",
            "https://storage.googleapis.com/cvdf-datasets/mnist/",
        ),
        classes=tuple("0123456789"),
    ),
    "fashion-mnist": NamedDataset(
        title="Fashion-MNIST",
        credit="Fashion-MNIST is by Xiao, Rasul and Vollgraf, 2017 (MIT licence, Zalando SE).",
        hashes={
            TRAIN_IMAGES: "c59f468a2f672dc815687fe0f83887768d799fd8a3f3276145d20f83aa44d888",
            TRAIN_LABELS: "bad3541b69d912435c50bb6ba87bec294ff4f6a2e1246121d8633921760443d9",
            TEST_IMAGES: "5b4141f0afbad91edebe8549f8fcffe087ea10ca49f1dbef5c9a5cd8815ce37b",
            TEST_LABELS: "0402a96d92fd2663957122ceb108a494c5af83dab82d92729df917d7dec38c34",
        },
        mirrors=(
            "https://storage.googleapis.com/tensorflow/tf-keras-datasets/",
            "http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/",
        ),
        classes=(
            "T-shirt/top",
            "Trouser",
            "Pullover",
            "Dress",
            "Coat",
            "Sandal",
            "Shirt",
            "Sneaker",
            "Bag",
            "Ankle boot",
        ),
    ),
}


def cache_folder(name: str) -> Path:
    root = os.environ.get("OVERFITLAB_DATA") or platformdirs.user_cache_dir("overfitlab")
    return Path(root).expanduser().absolute() / name
