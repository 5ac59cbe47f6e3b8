import json
import subprocess
import sys
import tomllib

import pytest
import yaml
from overfitlab.planning.pipeline import Pipeline

from harness import ROOT, SMALL, Folder, overfitlab
from overfitlab import __version__
from overfitlab.stages.render.provenance import plan_digest


def call(*words):
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """A clean environment with the wheel, which `build` makes from the sdist."""
    folder = tmp_path_factory.mktemp("clean environment")
    call(sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT)
    call(sys.executable, "-m", "venv", folder / "venv")
    call(folder / "venv/bin/python", "-m", "pip", "install", *folder.glob("dist/*.whl"))
    return folder / "venv"


def installed_in(environment, path):
    folder = Folder(path, **SMALL)
    folder.command = [environment / "bin" / "overfitlab", "run"]
    folder.environment.pop("PYTHONPATH", None)
    return folder


def files_of(environment):
    return {file: file.stat().st_mtime_ns for file in environment.rglob("*") if file.is_file()}


def test_a_wheel_makes_the_report_and_leaves_its_installation_alone(environment, tmp_path):
    before, folder = files_of(environment), installed_in(environment, tmp_path / "empty folder")
    folder.run("--cores", "8")
    assert "The variants side by side" in folder.page()
    assert files_of(environment) == before
    assert "Unknown config key `sedes`" in folder.run("--config", "sedes=1", fails=True)
    assert "project/profiles/slurm" in folder.run("--profile", "slurm", "--dry-run")


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="Needs a git checkout.")
def test_an_install_from_a_git_address_does_too(environment, tmp_path):
    pip = [environment / "bin/python", "-m", "pip", "install", "--force-reinstall", "--no-deps"]
    call(*pip, f"git+{ROOT.as_uri()}")
    folder = installed_in(environment, tmp_path / "empty folder")
    folder.run()
    assert "The variants side by side" in folder.page()


def test_init_writes_a_config_that_runs_read_and_never_overwrites_it(tmp_path):
    assert overfitlab("init", cwd=tmp_path).returncode == 0
    config = tmp_path / "overfitlab.yaml"
    config.write_bytes(config.read_bytes().replace(b"patience: 10", b"patience: 0"))
    assert "exists already" in overfitlab("init", cwd=tmp_path).stderr
    run = overfitlab("run", "--dry-run", cwd=tmp_path)
    assert (run.returncode, "`patience` has 0" in run.stderr) == (1, True)


def test_help_and_version():
    assert overfitlab("--version").stdout == f"overfitlab {__version__}\n"
    assert "predict" in overfitlab("--help").stdout
    assert yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["version"] == __version__


def test_the_pins_follow_pyproject_and_name_no_host():
    def pins(name):
        return [line for line in (ROOT / name).read_text().splitlines() if line[0] != "#"]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = {pin.replace("[reports]", "") for pin in project["dependencies"] if "==" in pin}
    runtime, dev = ({pin.split()[0] for pin in pins(f"requirements{x}.txt")} for x in ("", "-dev"))
    assert wanted <= runtime <= dev
    assert set(project["optional-dependencies"]["dev"]) <= dev
    conda = yaml.safe_load((ROOT / "workflow/envs/overfitlab.yaml").read_bytes())
    assert conda["dependencies"][-1]["pip"] == pins("requirements.txt")
    assert not any("://" in pin for pin in pins("requirements-dev.txt"))


def test_the_reference_is_of_the_default_plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reference = json.loads((ROOT / "results/reference/checksums.json").read_bytes())
    assert reference["plan"] == plan_digest(Pipeline({}).plan), "Run `make reference`."
