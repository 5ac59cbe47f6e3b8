# The rules, the scripts and the package must be of one version, wherever the rules come from.
import os
import shlex
import sys
import zlib
from pathlib import Path


def is_this_version(package, ours):
    """Whether the workflow that was asked for is the one that came with this package."""
    if Path(str(workflow.current_basedir)).resolve() == ours / "rules":
        return True
    folders = {package: "overfitlab"} | {ours / name: name for name in ("rules", "scripts")}
    files = {
        f"../{name}/{file.relative_to(folder)}": file
        for folder, name in folders.items()
        for file in folder.rglob("*.*")
        if not {"project", "__pycache__"} & set(file.relative_to(folder).parts)
    }
    try:  # git drops the last line break of a file that Snakemake fetches
        return all(
            Path(workflow.source_path(name)).read_bytes().strip() == file.read_bytes().strip()
            for name, file in files.items()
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


try:
    from overfitlab.core.paths import PACKAGE, PROJECT
except ImportError:
    PACKAGE = None
if not (PACKAGE and is_this_version(PACKAGE, (PROJECT / "workflow").resolve())):
    install = f"pip install --force-reinstall {shlex.quote(what_to_install())}"
    sys.exit(f"Error: These rules need their own version of overfitlab: {install}")
RULES = PROJECT / "workflow" / "rules"  # the same as those asked for, and certain to be local
os.environ.update(OVERFITLAB_PACKAGE=str(PACKAGE / "__init__.py"))  # for scripts/bootstrap.py

if shlex.quote(sys.executable) != sys.executable:
    # Snakemake starts scripts with this path unquoted, so it gets a link with a plain name.
    link = Path(".snakemake", f"python-{zlib.crc32(sys.prefix.encode()):x}")
    if not link.is_symlink():
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(sys.prefix)
    sys.executable = str(link / Path(sys.executable).relative_to(sys.prefix))
