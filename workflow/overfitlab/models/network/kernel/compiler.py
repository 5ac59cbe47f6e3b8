"""How kernels are compiled, and where the machine code is kept."""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from filelock import FileLock
from llvmlite.binding import get_host_cpu_features
from numba.core.caching import UserProvidedCacheLocator
from numba.core.compiler import Compiler
from platformdirs import user_cache_path

from overfitlab.core.code import code_digest
from overfitlab.core.files import digest
from overfitlab.models.network.kernel.precision import ByPrecision, specialized

# Without fastmath, LLVM may not reorder or fuse arithmetic. Kernels allocate nothing, so they
# need no reference counts (_nrt).
OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False, "nogil": True}
LOADING = threading.Lock()  # since loading changes Numba's settings for a moment


class Lightly(Compiler):  # type: ignore[misc]
    """A kernel is optimized as a whole, so optimizing each of its parts first only takes time."""

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        with setting("OPT", 1):
            return super().compile_extra(function)


@contextmanager
def setting(name: str, value: object) -> Iterator[None]:
    """One of Numba's, for a moment. The user's own Numba code keeps the usual value."""
    usual = getattr(numba.config, name)
    setattr(numba.config, name, value)
    try:
        yield
    finally:
        setattr(numba.config, name, usual)


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only other compiled code calls."""
    jit = numba.njit(no_cpython_wrapper=True, pipeline_class=Lightly, **OPTIONS)
    return cast(Function, ByPrecision(lambda precision: jit(specialized(function, precision))))


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """The same, but written into each caller, which saves a call and compiles more quickly."""
    jit = numba.njit(inline="always", **OPTIONS)
    return cast(Function, ByPrecision(lambda precision: jit(specialized(function, precision))))


class Kernel[Function: Callable[..., Any]]:
    """A function that Python calls as `f[precision](…)`, always with the same types of argument.

    It is compiled on its first call.
    """

    def __init__(self, function: Function) -> None:
        self.function, self.machine_code = function, dict[Any, Any]()

    def __getitem__(self, precision: Any) -> Function:
        precision = np.dtype(precision)
        return cast(Function, self.machine_code.get(precision) or partial(self.first, precision))

    def first(self, precision: np.dtype[Any], *arguments: Any) -> Any:
        with LOADING:
            if precision not in self.machine_code:
                signature = tuple(map(numba.typeof, arguments))
                self.machine_code[precision] = load(
                    specialized(self.function, precision), signature
                )
        return self.machine_code[precision](*arguments)


kernel = Kernel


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
    folder = cache_folder()
    with setting("CACHE_LOCATOR_CLASSES", f"{__name__}.SharedCache"):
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
