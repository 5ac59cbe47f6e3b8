"""Put finished files in place of the last good ones, and clear away what would contradict them."""

import shutil
import signal
import sys
from pathlib import Path

from overfitlab.core.files import sha256, write_text


def publish(
    drafts: list[Path],
    files: list[Path],
    receipt: Path,
    summary: Path | None = None,
    stale: list[Path] | None = None,
) -> None:
    """The receipt holds the summary, or else the files' hashes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it takes a moment, and should happen whole
    hashes = "".join(f"{sha256(draft)}  {draft.name}\n" for draft in drafts)
    text = summary.read_text(encoding="utf-8") if summary else hashes
    for draft, file in zip(drafts, files, strict=True):
        draft.replace(file)
    for path in stale or ():
        if path.name == "model.npz":
            text += set_aside(path)
        elif path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    write_text(receipt, text)


def set_aside(model: Path) -> str:
    kept = model.parent / "earlier" / f"model-{sha256(model)[:8]}.npz"
    kept.parent.mkdir(exist_ok=True)
    model.replace(kept)
    notice = f"This config saves no model. The one from an earlier run is now {kept}.\n"
    sys.stderr.write(notice)
    return notice
