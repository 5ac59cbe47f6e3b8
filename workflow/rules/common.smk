from pydantic_core import to_jsonable_python as plain
from snakemake.checkpoints import Checkpoint

from overfitlab.core.code import code_digest
from overfitlab.core.errors import UserError
from overfitlab.core.files import digest, read_json, sha256, stamps
from overfitlab.core.paths import REFERENCE
from overfitlab.plan import console, folder, loading, resources, slurm
from overfitlab.plan.planner import Planner
from overfitlab.plan.resources import URGENT
from overfitlab.studies.claims import filed
from overfitlab.studies.declare import no_runs
from overfitlab.studies.design import PARTS
from overfitlab.studies.own_models import ESTIMATED


def or_exit(function, *arguments):
    """A fault in the config or the folder ends the run with its message, and no traceback."""
    try:
        return function(*arguments)
    except (UserError, OSError) as error:
        console.fail(f"Error: {error}")


def planned(function):
    return lambda wildcards: or_exit(function, wildcards)


def tracked(stage, *folders, **params):
    """These params, and a digest that changes whenever they or the stage's code do.

    Snakemake does not notice an edit to an imported module. And it compares params without their
    names, so it would not notice two that swap their values either.
    """

    def together(wildcards):
        values = {name: v(wildcards) if callable(v) else v for name, v in params.items()}
        return digest([code_digest(f"stages/{stage}", *folders), values])

    return params | {"digest": together}


def request(need):
    """Memory and time for a scheduler, doubled on each of the first two retries."""
    return {
        "mem_mb": lambda wildcards, attempt: or_exit(need, wildcards).mem_mb(attempt),
        "runtime": lambda wildcards, attempt: or_exit(need, wildcards).runtime(attempt),
    }


def users_file(key):
    """As an input, so that a job of theirs may make it. Snakemake can't take a name with braces."""
    name = getattr(plan.source, key)
    if plan.named or not name:
        return []
    if not Path(name).exists() and not any(r.is_producer(name) for r in workflow.rules):
        known = ", nor is it one of mnist, fashion-mnist" if key == "dataset" else ""
        raise UserError(f"Config key `{key}` has {name}, but there is no such file{known}.")
    return [] if "{" in name else str(Path(name))


def behind_the_model(w):
    if not plan.design.has_model:
        raise UserError("This config saves no model. Add selection to `studies`.")
    files = plan.files("models/outcome.json") or plan.files("chosen/predictions.npz")
    return [*files, FACTS, FOLDS]


def encoder_of_the_model(w):
    return FINAL_ENCODER if plan.contest and plan.contest.refit else ROOT / "data/encoder.json"


def contest(w):
    if not plan.contest:
        raise UserError("A headline is for data other than MNIST, with the study `models`.")
    return plain(plan.contest)


def behind_the_headline(w):
    own = [*plan.of_estimators("predictions.npz"), *plan.of_estimators("evaluation.json")]
    return [
        *(ROOT / "parts/models" / f for f in ("predictions.npz", "outcome.json")),
        *own,
        FACTS,
        FOLDS,
    ]


def estimator(w):
    if w.estimator not in plan.estimators:
        raise UserError(f"This config has no estimator {w.estimator}.")
    return plan.estimators[w.estimator]


def code_of_estimator(w):
    """By its content, so that an edit to the user's file reruns it, and a missing file is no fault."""
    file = estimator(w).file
    return sha256(file) if file.is_file() else ""


def behind_the_page(w):
    files = plan.files("models/outcome.json", "models/worst.json")
    return [*plan.shown("tables/*"), *files, *plan.of_estimators("evaluation.json")]


def behind_the_claims(w):
    tables = "runs", "epochs", "svm", "polynomial", "ten_points"
    files = [file for name in tables for file in plan.shown(f"tables/{name}.csv")]
    if plan.design.intervals == "seeds":
        return files
    return [*files, *plan.files("*/predictions.npz"), FACTS, FOLDS] if plan.config.claims else []


def all_claims(w):
    return [c.model_dump(exclude_defaults=True) for c in filed(plan.config.claims, plan.design)]


def data_if(is_needed):
    return unpack(planned(lambda w: {"facts": FACTS, "folds": FOLDS} if is_needed(w) else {}))


def forecast():
    cores = min(workflow.cores, os.cpu_count() or 1) if not workflow.non_local_exec else 0
    return resources.forecast(plan.design, cores) if cores else ""


def finished(name, **wildcards):
    """An override in a module parses this file again, and only `rules` keeps the checkpoints."""
    return Checkpoint(getattr(rules, name).rule, checkpoints).get(**wildcards)


if workflow.modifier.path_modifier.replace_prefix("results", "output") != "results":
    sys.exit("Error: overfitlab takes no module `prefix`. Set `name` in its config instead.")
plan = or_exit(
    lambda: Planner(
        loading.load(
            loading.as_typed(config, workflow.config_settings.config_args or ()),
            has_own_folder=not workflow.modifier.skip_configfile,
        ),
        facts=lambda: finished("prepare").output.facts,
        choose=lambda **wildcards: finished("choose", **wildcards),
    )
)
if plan.is_known:
    or_exit(lambda: plan.design)  # so that its faults show before any job

ROOT = plan.root
FACTS, ORIGIN = ROOT / "data/facts.json", ROOT / "origin.json"
FOLDS, FINAL_ENCODER = ROOT / "data/folds.npz", ROOT / "data/final-encoder.json"
IDX = [ROOT / "data/idx" / file for file in (plan.named.hashes if plan.named else ())]
OWN_FILES = [Path(name) for name in plan.source.files.values()]
SCRIPTS = or_exit(folder.undated_copy, RULES.with_name("scripts"))
ENVIRONMENT = "../envs/overfitlab.yaml"
FOR_TABLES = request(lambda w: resources.for_tables(plan.design))
FOR_ONE_FIT = request(lambda w: resources.for_one_fit(plan.design))
FOR_CONTEST = request(lambda w: resources.for_contest(plan.design.shape))
CONTEST_THREADS = planned(lambda w: resources.contest_threads(plan.design.shape))


wildcard_constraints:
    part="|".join(part.name for part in PARTS),
    store="[0-9a-f]{16}",
    job="[0-9a-f]{16}",
    estimator="[0-9a-f]{16}",
    rows=r"\d+",
    figure=folder.FIGURE,


onstart:
    if workflow.non_local_exec:
        slurm.notice_forgotten_jobs()
    console.condense(logger, workflow.output_settings, workflow.non_local_exec, forecast)


onsuccess:
    written = [] if workflow.touch else workflow.dag.finished_jobs
    if any(str(ROOT / "summary.txt") in job.output for job in written):
        summary = (ROOT / "summary.txt").read_text(encoding="utf-8")
        console.say(f"\n{summary}Report: {(ROOT / 'report.html').absolute()}\n")
