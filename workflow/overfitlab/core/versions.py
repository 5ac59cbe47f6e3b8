"""The versions that a job runs with."""

import platform
from importlib.metadata import version

from overfitlab import __version__


def versions_of(*libraries: str) -> dict[str, str]:
    own = {"overfitlab": __version__, "python": platform.python_version()}
    return own | {name: version(name) for name in libraries}
