"""How a rule's script calls its stage."""

import gc
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout, suppress
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from overfitlab.core.errors import UserError


def run(stage: Callable[..., None], snakemake: Any) -> None:
    """Give each argument the rule's input, output or param of that name, converted to its type.

    Names that the stage does not take only tell Snakemake when to rerun it. What the stage prints
    goes to the log, and why it failed goes to the terminal too.
    """
    files = {**snakemake.input, **snakemake.output}
    given = {name: paths for name, paths in files.items() if paths} | dict(snakemake.params)
    given["threads"] = snakemake.threads
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with ExitStack() as stack:
            for log in snakemake.log[:1]:
                file = stack.enter_context(Path(log).open("w", 1, "utf-8"))
                stack.enter_context(redirect_stdout(file))
            kinds = get_type_hints(stage).items()
            stage(
                **{
                    k: TypeAdapter(kind).validate_python(given[k])
                    for k, kind in kinds
                    if k in given
                }
            )
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        expected = isinstance(error, UserError | OSError | MemoryError)
        cause = f"Error: {error}" if expected else traceback.format_exc()
        for log in snakemake.log[:1]:
            with suppress(OSError), Path(log).open("a", encoding="utf-8") as file:  # a full disk
                print(cause, file=file)
        sys.exit(cause)
    gc.freeze()  # which spares the exit a search through every object
