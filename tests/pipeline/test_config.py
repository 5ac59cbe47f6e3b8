from dataclasses import replace
from functools import reduce

import jsonschema
import pytest
import yaml

from harness import ROOT, Folder, overfitlab, planner
from overfitlab.core.errors import UserError
from overfitlab.plan.config import Config, json_schema
from overfitlab.plan.loading import defaults, load
from overfitlab.studies.settings import CHAPTER


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


SEVEN_KEYS = "l1", "l2", "dropout", "input_dropout", "momentum", "learning_rate", "zoom"
TEN_SHARES = [n / 100 for n in range(1, 11)]


def claim(higher):
    return {"claims": [{"id": "x", "statement": "x", "higher": higher, "lower": 1}]}


def test_the_commented_config_has_every_key_with_its_default():
    written = yaml.safe_load((ROOT / "config" / "config.yaml").read_bytes())
    assert Config.model_validate(written) == Config()
    for key, _ in defaults():
        *sections, name = key.split(".")
        assert name in reduce(dict.get, sections, written)


def test_the_schema_is_the_models_and_checks_configs():
    schema = yaml.safe_load((ROOT / "workflow/schemas/config.schema.yaml").read_bytes())
    assert schema == json_schema(), "Run `make schema`."
    for file in (ROOT / "config").glob("*.yaml"):
        jsonschema.validate(yaml.safe_load(file.read_bytes()), schema)
    jsonschema.validate({"studies": "replay", "experiments": {"a": {"l2": [1, 2]}}}, schema)
    for wrong in {"sedes": [1]}, {"dropout": 1}, {"network": {"hidden": [30_000]}}:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, schema)


def test_the_layers_of_a_config(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text("seeds: [7]\npatience: 3\ndropout: 0.1")
    (tmp_path / "overfitlab.yaml").write_text("patience: 4\ndropout: 0.2")
    config = load({"dropout": 0.3})
    assert (config.seeds, config.patience, config.dropout) == ((7,), 4, 0.3)
    assert "seed 7" in overfitlab("run", "--dry-run").stdout
    (tmp_path / "config/config.yaml").write_text("samples: samples.tsv")
    with pytest.raises(UserError, match=r"`samples`.*in config/config.yaml"):
        load({})
    assert load({}, has_own_folder=False).patience == 4


def test_the_defaults_are_the_chapters_settings():
    plan = planner({}).design
    assert plan.settings == replace(CHAPTER, pictured_seed=1)
    assert len(plan.seeds) == 10
    assert plan.studies == ("variants", "replay", "chapter", "capacity", "selection", "polynomial")


@pytest.mark.parametrize(("name", "seeds", "svms"), [("quick", 1, 0), ("full", 30, 9)])
def test_the_shipped_configs_are_valid(name, seeds, svms):
    plan = planner(yaml.safe_load((ROOT / "config" / f"{name}.yaml").read_bytes())).design
    assert (len(plan.seeds), len(plan.among("svm-*"))) == (seeds, svms)


def test_numbers_that_arrive_as_text_and_single_items_are_understood():
    overlay = {
        "network": {"learning_rate": "1e-3", "hidden": 50},
        "seeds": ["3"],
        "studies": "replay",
    }
    plan = planner(overlay).design
    assert (plan.settings.base.learning_rate, plan.settings.base.hidden) == (0.001, (50,))
    assert (plan.seeds, plan.studies, plan.settings.base.batch_size) == (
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
        ({"studies": ["replays"]}, "`studies` has 'replays', but it should be .*'replay'"),
        ({"variants": ["l2"]}, "`variants` .* should be baseline and any of l1"),
        ({"sources": ["pypi"]}, "`sources` has 'pypi'"),
        ({"network": 3}, "`network` has 3, but it should be a map"),
        ({"network": {"learning_rate": ".nan"}}, "`network.learning_rate`"),
        ({"subsets": {"large": {"rows": 60_000}}}, "`subsets.large.rows` .* only 50000"),
        ({"subsets": {"small": {"l2": 2000}}}, "`subsets.small.l2` .* Keep it below 2000"),
        (
            {"dataset": "fashion-mnist", "studies": ["replay"]},
            "Choose from variants, selection, experiments",
        ),
        ({"label": "y"}, "`label` is for a file of your own"),
        ({"name": "reference"}, "reserved"),
        ({"studies": "experiments"}, "`experiments` names none"),
        ({"experiments": ["a"]}, "`experiments` .* should be a map"),
        (
            {"experiments": {"a": {"dropuot": 0.1}}},
            "`experiments.a.dropuot`. Did you mean `dropout`",
        ),
        ({"experiments": {"a": {"l2": -1}}}, "`experiments.a.l2` has -1, but it should be greater"),
        ({"experiments": {"a": {"rows": 60_000}}}, "`experiments.a.rows` .* only 50000"),
        ({"studies": ["cited", "replay"]}, "cited, which runs alone"),
        ({"cited_recipes": "full"}, "`cited_recipes` does nothing unless"),
        ({"network": {"schedule_factor": 0.1}}, "`network.schedule_factor` does nothing unless"),
        ({"network": {"momentum_ramp": 5}}, "unless `momentum` is above 0"),
        ({"network": {"init": "large", "init_sd": 1}}, "`network.init` does nothing beside"),
        ({"network": {"dropout_masks": "example"}, "studies": "replay"}, "unless `dropout` or"),
        ({"experiments": {"a": {"schedule_epochs": 10}}}, "`experiments.a.schedule_epochs` does"),
        ({"experiments": {"a": {"elastic_sigma": [2, 3]}}}, "unless `elastic` is above 0"),
        ({"experiments": {"a": {"activation": "elu"}}}, "should be 'sigmoid', 'tanh' or 'relu'"),
        ({"experiments": {"=1+1": {}}}, "should start with a letter"),
        ({"experiments": {"a": {"l2": [1]}, "a-1": {}}}, "come to be called a-1"),
        (claim("variants/l3/1000: test_accuracy"), "there is no l3"),
        (claim("variants/l2/999: test_accuracy"), "it trains on 1000 or 50000 rows"),
        (claim("experiments/l2/1000: test_accuracy"), "the studies that run are variants, replay"),
        (claim("variants/l2/1000: test_acuracy"), "the nearest is `test_accuracy`"),
        (claim("variants/l2/1000: peak_validation_accuracy"), "not scored on validation rows"),
        (claim("selection/l2=0.01/1000: test_accuracy"), "no test scores"),
        (claim("variants/l2/1000: epochs.to_csv('x')"), "arithmetic"),
        (claim("variants/l2/1000: abs(test_accuracy.std())"), "a value for each seed"),
        (claim("variants/l2/1000: test_accuracy - test_accuracy.mean"), "arithmetic"),
        (claim("variants/l2/1000: log(test_accuracy, 2)"), "arithmetic"),
        (claim("variants/l2/every: test_accuracy"), "should name a number of rows"),
        ({"experiments": {"a": dict.fromkeys(SEVEN_KEYS, TEN_SHARES)}}, "has 10,000,000, and the"),
        (claim("l2: test_accuracy"), "`claims.1.higher` .* should read like"),
        (claim(None), "should have `higher` and `lower`"),
        ({"claims": [{"higher": 1}]}, "`claims.1.id` is missing"),
    ],
)
def test_a_bad_config_names_the_key_and_the_fix(overlay, message):
    with pytest.raises(UserError, match=message):
        planner(overlay)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_as_windows_saves_it(tmp_path, encoding):
    text = "name: größe\r\nseeds: [4]\r\nstudies: variants\r\n"
    (tmp_path / "overfitlab.yaml").write_bytes(text.encode(encoding))
    assert planner({}).root.name == "größe"
    (tmp_path / "overfitlab.yaml").rename("my.yaml")
    planned = overfitlab("run", "--configfile", "my.yaml", "--dry-run").stdout
    assert "results/größe/runs/" in planned
    assert "seed 4" in planned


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
        planner({})


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("dropout=1", "`dropout` has 1"),
        ("dataset=mnsit", "`dataset` has mnsit, but there is no such"),
    ],
)
def test_a_bad_config_stops_snakemake_with_no_traceback_and_no_results(tmp_path, setting, message):
    output = Folder(tmp_path).run("--config", setting, fails=True)
    assert output.strip().splitlines()[-1].startswith(f"Error: Config key {message}")
    assert "Traceback" not in output
    assert not (tmp_path / "results").exists()
