"""How kernels are compiled, and where the machine code is kept."""

import shutil
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, cast

import numba
from filelock import FileLock
from llvmlite.binding import get_host_cpu_features
from numba.core.caching import UserProvidedCacheLocator
from platformdirs import user_cache_path

from overfitlab.core.code import code_digest
from overfitlab.core.files import digest

# Without fastmath, LLVM may not reorder or fuse arithmetic. Kernels allocate nothing, so they
# need no reference counts (_nrt).
OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False, "nogil": True}
LOADING = threading.Lock()  # since loading changes Numba's settings for a moment


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only other compiled code calls."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **OPTIONS)(function))


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """The same, but written into each caller, which saves a call and compiles more quickly."""
    return cast(Function, numba.njit(inline="always", **OPTIONS)(function))


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls, always with the same types, on its first call."""
    machine_code: list[Callable[..., Any]] = []

    @wraps(function)
    def run(*arguments: Any) -> Any:
        if not machine_code:
            with LOADING:
                if not machine_code:
                    machine_code.append(load(function, tuple(map(numba.typeof, arguments))))
        return machine_code[0](*arguments)

    return cast(Function, run)


@cache
def cache_folder() -> str:
    # Numba notices edits only to a function's own file, so the folder is named for all of them.
    # It is named for the CPU too, so that unlike hosts never write the same index.
    root = numba.config.CACHE_DIR or user_cache_path("overfitlab") / "kernels"
    cpu = numba.config.CPU_NAME, numba.config.CPU_FEATURES, get_host_cpu_features().flatten()
    return f"{root}/{digest([code_digest('models/network'), cpu])}"


class SharedCache(UserProvidedCacheLocator):  # type: ignore[misc]
    """Numba's own has a folder for each path, so every copy of the package would compile anew."""

    def get_cache_path(self) -> str:
        return cache_folder()

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> SharedCache:
        locator = cls(function, file)
        locator.ensure_cache_path()
        return locator


def load(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    folder, configured = cache_folder(), numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.SharedCache"
    try:
        with suppress(OSError), ExitStack() as held:
            Path(folder).mkdir(parents=True, exist_ok=True)
            # With a lock, the first job compiles and the others load. Without flock each
            # compiles, since a lock file would outlive a killed job and block every other.
            with suppress(OSError):
                held.enter_context(FileLock(f"{folder}.lock", fallback_to_soft=False))
            try:
                return numba.njit(signature, cache=True, **OPTIONS)(function)
            except Exception:  # a damaged cache file can fail in any way
                shutil.rmtree(folder)
                return numba.njit(signature, cache=True, **OPTIONS)(function)
        return numba.njit(signature, **OPTIONS)(function)  # there is nowhere to write
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = configured
