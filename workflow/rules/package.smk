# The rules, the scripts and the package must be of one version, wherever the rules come from.
import importlib.util
import os
import shlex
import sys
import zlib
from pathlib import Path


def is_this_version(package):
    rules = Path(str(workflow.current_basedir))
    if rules.is_dir() and rules.resolve().parent in (package.parent, package / "project/workflow"):
        return True
    try:  # git drops the last line break of a file that Snakemake fetches
        return all(
            Path(workflow.source_path(f"../overfitlab/{file.relative_to(package)}"))
            .read_bytes()
            .strip()
            == file.read_bytes().strip()
            for file in package.rglob("*.*")
            if file.is_file()
            and not {"project", "__pycache__"} & {*file.relative_to(package).parts}
        )
    except Exception:  # each kind of source has its own error for a missing file
        return False


def what_to_install():
    source = workflow.current_basedir
    if hasattr(source, "repo_path"):
        return f"git+{Path(source.repo_path).absolute().as_uri()}@{source.ref}"
    if hasattr(source, "host"):
        return f"git+https://{source.host}/{source.repo}@{source.ref}"
    return str(source).rpartition("/workflow/")[0]


found = importlib.util.find_spec("overfitlab")
if not (found and found.origin and is_this_version(Path(found.origin).resolve().parent)):
    sys.exit(
        "Error: These rules need their own version of overfitlab: "
        f"pip install --force-reinstall {shlex.quote(what_to_install())}"
    )
os.environ.update(OVERFITLAB_PACKAGE=found.origin)  # for scripts/bootstrap.py,
workflow.source_path("../scripts/bootstrap.py")  # which this fetches if the rules are remote

if shlex.quote(sys.executable) != sys.executable:
    # Snakemake starts scripts with this path unquoted, so it gets a link with a plain name.
    link = Path(".snakemake", f"python-{zlib.crc32(sys.prefix.encode()):x}")
    if not link.is_symlink():
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(sys.prefix)
    sys.executable = str(link / Path(sys.executable).relative_to(sys.prefix))
