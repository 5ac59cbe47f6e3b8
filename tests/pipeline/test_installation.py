import json
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from harness import ROOT, SMALL, TABLES, Folder, copy_of_project, edit, overfitlab, planner
from overfitlab import __version__
from overfitlab.models.network.kernel.compiler import cache_folder

ONE_SIZE = SMALL | {"subsets": {size: {"rows": 100, "epochs": 2} for size in ("small", "large")}}


def call(*words):
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """An environment of its own: the wheel, made from the sdist, and only what that asks for."""
    folder = tmp_path_factory.mktemp("clean environment")
    call(sys.executable, "-m", "build", "--installer=uv", "--outdir", folder / "dist", ROOT)
    call(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", folder / "venv/bin/python"]
    call(*install, "--constraint", ROOT / "requirements.txt", *folder.glob("dist/*.whl"))
    lend_bytecode(folder / "venv", folder / "pyc")
    return folder / "venv"


def lend_bytecode(environment, prefix):
    """Compiling the libraries would double the run. Python checks each file that it is lent."""
    ours, standard = (Path(sysconfig.get_path(kind)) for kind in ("purelib", "stdlib"))
    for source, target in (ours, environment / ours.relative_to(sys.prefix)), (standard, standard):
        for cache in source.rglob("__pycache__"):
            place = prefix / target.relative_to("/") / cache.parent.relative_to(source)
            place.mkdir(parents=True, exist_ok=True)
            for file in cache.glob("*.pyc"):
                (place / file.name).symlink_to(file)


def installed_in(environment, path):
    folder = Folder(path, **ONE_SIZE)
    folder.command = [environment / "bin" / "overfitlab", "run"]
    # The installer wrote no bytecode, and the jobs must not add any to the installation.
    folder.environment["PYTHONPYCACHEPREFIX"] = str(environment.parent / "pyc")
    return folder


def reinstall(environment, source):
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin/python"]
    call(*pip, "install", "--force-reinstall", "--no-deps", source)


def files_of(environment):
    return {file: file.stat().st_mtime_ns for file in environment.rglob("*") if file.is_file()}


@pytest.fixture(scope="module")
def from_wheel(environment, tmp_path_factory):
    folder = installed_in(environment, tmp_path_factory.mktemp("empty folder"))
    folder.installation = files_of(environment)
    folder.run_apart("--cores", "8")
    return folder


def test_a_wheel_makes_the_report_and_leaves_its_installation_alone(environment, from_wheel):
    assert "The remedies" in from_wheel.page()
    assert f"pip install overfitlab-{__version__}-py3-none-any.whl" in from_wheel.page()
    assert files_of(environment) == from_wheel.installation
    assert "Unknown config key `sedes`" in from_wheel.run_apart("--config", "sedes=1", fails=True)
    assert "project/profiles/slurm" in from_wheel.run_apart("--profile", "slurm", "--dry-run")


def test_installing_the_same_code_again_reruns_nothing(environment, from_wheel):
    reinstall(environment, *environment.parent.glob("dist/*.whl"))
    assert "Nothing to be done" in from_wheel.run_apart()


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="Needs a git checkout.")
def test_an_install_from_a_git_address_makes_the_report_too(environment, from_wheel):
    reinstall(environment, f"git+{ROOT.as_uri()}")
    (from_wheel.results / "report.html").unlink()
    from_wheel.run_apart()
    assert (
        f"git checkout {call('git', '-C', ROOT, 'rev-parse', 'HEAD').strip()}" in from_wheel.page()
    )


def test_a_module_from_git_runs_its_own_version_or_says_what_to_install(tmp_path):
    project = copy_of_project(tmp_path / "project")
    git = ["git", "-C", project, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    call(*git, "init")
    for tag in "same", "other":
        call(*git, "add", ".")
        call(*git, "commit", "-m", tag)
        call(*git, "tag", tag)
        edit(project / "workflow/overfitlab/runs/run.py", "EXPANSION = ", "EXPANSION = 1 + ")
    folder = Folder(tmp_path / "user", tmp_path / "user", **ONE_SIZE)

    def deploy(tag):
        source = f"gitfile({str(project)!r}, 'workflow/Snakefile', tag={tag!r})"
        module = f"module study:\n    snakefile: {source}\n    config: {{}}\n"
        (folder.path / "Snakefile").write_text(f"{module}use rule * from study")

    deploy("other")
    line = folder.run(fails=True).strip().splitlines()[-1]
    assert line.endswith(f"pip install --force-reinstall git+{project.as_uri()}@other")
    deploy("same")
    folder.run()
    assert "The remedies" in folder.page()


def test_a_home_that_cannot_be_written_and_a_pip_that_requires_hashes(tmp_path, monkeypatch):
    folder = Folder(tmp_path, **SMALL)
    folder.command = [Path(sys.executable).with_name("overfitlab"), "run"]
    (tmp_path / "file").touch()
    monkeypatch.delenv("OVERFITLAB_DATA", raising=False)
    cache = str(tmp_path / "file" / ".cache")  # where a home folder is written to
    folder.environment |= {"XDG_CACHE_HOME": cache, "PIP_REQUIRE_HASHES": "1"}
    folder.environment["NUMBA_CACHE_DIR"] = str(Path(cache_folder()).parent)
    folder.run_apart(*TABLES)
    assert len(folder.table("runs")) == 20


def test_init_writes_a_config_that_runs_read_and_never_overwrites_it(tmp_path):
    assert overfitlab("init", cwd=tmp_path).returncode == 0
    config = tmp_path / "overfitlab.yaml"
    config.write_bytes(config.read_bytes().replace(b"patience: auto", b"patience: 0"))
    assert "exists already" in overfitlab("init", cwd=tmp_path).stderr
    run = overfitlab("run", "--dry-run", cwd=tmp_path)
    assert (run.returncode, "`patience` has 0" in run.stderr) == (1, True)


def test_help_and_version():
    assert overfitlab("--version").stdout == f"overfitlab {__version__}\n"
    assert "predict" in overfitlab("--help").stdout
    screen = overfitlab("run", "--help").stdout.splitlines()
    assert len(screen) < 24 and "snakemake --help" in screen[-1]
    assert yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["version"] == __version__


def test_the_pins_follow_pyproject_and_name_no_host():
    def pins(name):
        return [line for line in (ROOT / name).read_text().splitlines() if line[0] != "#"]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    runtime, dev = ({pin.split()[0] for pin in pins(f"requirements{x}.txt")} for x in ("", "-dev"))
    assert runtime <= dev
    locked = dict(pin.split("==") for pin in runtime)
    for wanted in map(Requirement, project["dependencies"]):
        assert "==" not in str(wanted.specifier)
        assert locked[wanted.name] in wanted.specifier
    assert set(project["optional-dependencies"]["dev"]) <= dev
    conda = yaml.safe_load((ROOT / "workflow/envs/overfitlab.yaml").read_bytes())
    assert conda["dependencies"][-1]["pip"] == pins("requirements.txt")
    assert not any("://" in pin for pin in pins("requirements-dev.txt"))


def test_every_library_that_the_package_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {Requirement(text).name for text in project["dependencies"]}
    graph = grimp.build_graph("overfitlab", include_external_packages=True, cache_dir=None)
    libraries = {name.partition(".")[0] for name in graph.modules} - sys.stdlib_module_names
    providers = packages_distributions()
    for library in libraries - {"overfitlab"}:
        assert declared & set(map(canonicalize_name, providers[library])), library


@pytest.mark.skipif(not shutil.which("make"), reason="Needs make.")
def test_make_says_in_one_line_that_it_needs_a_c_compiler(tmp_path):
    for name in "Makefile", "requirements.txt":
        shutil.copy(ROOT / name, tmp_path)
    make = ["make", "--silent", f"PYTHON={sys.executable}", "CC=no-such-compiler"]
    done = subprocess.run(make, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("\n"), "C compiler" in done.stdout) == (2, 1, True)
    assert not (tmp_path / ".venv").exists()


def test_the_reference_is_of_the_default_plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reference = json.loads((ROOT / "results/reference/checksums.json").read_bytes())
    assert reference["plan"] == planner({}).design.digest, "Run `make reference`."
