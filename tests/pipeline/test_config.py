import pytest
import yaml
from overfitlab.planning.pipeline import Pipeline

from harness import ROOT, Folder, overfitlab
from overfitlab.core.errors import UserError
from overfitlab.studies.settings import CHAPTER


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_defaults_are_the_chapters_settings():
    plan = Pipeline({}).plan
    assert plan.settings == CHAPTER
    assert len(plan.config.seeds) == 10
    assert plan.studies == ("replay", "variants", "chapter", "selection", "polynomial")


@pytest.mark.parametrize(("name", "seeds", "svm_sizes"), [("quick", 1, 0), ("full", 30, 9)])
def test_the_shipped_configs_are_valid(name, seeds, svm_sizes):
    plan = Pipeline(yaml.safe_load((ROOT / "config" / f"{name}.yaml").read_bytes())).plan
    assert (len(plan.config.seeds), len(plan.svm_sizes)) == (seeds, svm_sizes)


def test_numbers_that_arrive_as_text_and_single_items_are_understood():
    overlay = {
        "network": {"learning_rate": "1e-3", "hidden": 50},
        "seeds": ["3"],
        "studies": "replay",
    }
    plan = Pipeline(overlay).plan
    assert (plan.settings.base.learning_rate, plan.settings.base.hidden) == (0.001, (50,))
    assert (plan.config.seeds, plan.studies, plan.settings.base.batch_size) == (
        (3,),
        ("replay",),
        10,
    )


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ({"seed": [1]}, "Unknown config key `seed`. Did you mean `seeds`"),
        ({"learning_rate": 1}, "Did you mean `network.learning_rate`"),
        ({"network": {"hiden": [3]}}, "`network.hiden`. Did you mean `network.hidden`"),
        ({"dropout": 1}, "`dropout` has 1, but it should be less than 1. The default is 0.5"),
        ({"dropout": "0,5"}, "`dropout` has '0,5', but it should be a valid number"),
        ({"patience": True}, "`patience` has True, but it should be a number"),
        ({"seeds": 5}, "`seeds` has 5, but it should be a list"),
        ({"seeds": [1, 1]}, "`seeds` .* each value once"),
        ({"seeds": []}, "`seeds` .* at least one value"),
        ({"seeds": [-1]}, "`seeds` has -1"),
        ({"seeds": list(range(5000))}, "the limit is 4000"),
        ({"studies": ["replays"]}, "`studies` has 'replays', but it should be 'replay'"),
        ({"variants": ["l2"]}, "`variants` .* should be baseline and any of l1"),
        ({"sources": ["pypi"]}, "`sources` has 'pypi'"),
        ({"network": 3}, "`network` has 3, but it should be a map"),
        ({"network": {"learning_rate": ".nan"}}, "`network.learning_rate`"),
        ({"subsets": {"large": {"rows": 60_000}}}, "`subsets.large.rows` .* only 50000"),
        ({"subsets": {"small": {"l2": 2000}}}, "`subsets.small.l2` .* Keep it below 2000"),
        ({"dataset": "mnsit"}, "`dataset` has mnsit, but there is no such file"),
        ({"dataset": "fashion-mnist", "studies": ["replay"]}, "Choose from variants, selection"),
        ({"label": "y"}, "`label` is for a file of your own"),
        ({"name": "reference"}, "reserved"),
    ],
)
def test_a_bad_config_names_the_key_and_the_fix(overlay, message):
    with pytest.raises(UserError, match=message):
        Pipeline(overlay)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "overfitlab.yaml").write_bytes("name: größe\r\nseeds: [4]\r\n".encode(encoding))
    assert Pipeline({}).layout.root.name == "größe"
    (tmp_path / "overfitlab.yaml").rename("my.yaml")
    planned = overfitlab("run", "--configfile", "my.yaml", "--dry-run").stdout
    assert "results/größe/runs/variants.4.zip" in planned


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"network:\n\thidden: 3", "line 2"),
        (b"label: gr\xf6\xdfe", "as UTF-8"),
        (b"a=1", "key: value"),
    ],
)
def test_a_config_that_is_not_yaml_is_refused_with_the_cause(tmp_path, content, message):
    (tmp_path / "overfitlab.yaml").write_bytes(content)
    with pytest.raises(UserError, match=message):
        Pipeline({})


def test_a_bad_config_stops_snakemake_with_no_traceback_and_no_results(tmp_path):
    output = Folder(tmp_path).run("--config", "dropout=1", fails=True)
    assert output.strip().splitlines()[-1].startswith("Error: Config key `dropout` has 1")
    assert "Traceback" not in output
    assert not (tmp_path / "results").exists()
