"""How a rule's command becomes a call of one function of the package."""

import importlib
import json
import sys
import traceback
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from overfitlab.errors import UserError
from overfitlab.files import code_digest
from overfitlab.layout import Layout


def task(function: str, code: tuple[str, ...], **arguments: Any) -> str:
    """Describe a call of `module:function` as a rule's parameter.

    Snakemake reruns a job whose parameters change, so the digest of `code` is among them.
    """
    call = {"function": function, "code": code_digest(*code), "arguments": arguments}
    return json.dumps(to_jsonable_python(call), separators=(",", ":"))


def main(log: str, description: str) -> int:
    """Run a task. What it prints goes to the log; why it failed goes to the terminal too."""
    call = json.loads(description)
    module, name = call["function"].split(":")
    try:
        with Path(log).open("w", encoding="utf-8") as file, redirect_stdout(file):
            function = getattr(importlib.import_module(f"overfitlab.{module}"), name)
            kinds = get_type_hints(function)
            arguments = {
                key: TypeAdapter(kinds[key]).validate_python(value)
                for key, value in call["arguments"].items()
                if key in kinds  # the others are there only to cause a rerun when they change
            }
            function(Layout(Path(log).parent.parent), **arguments)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        expected = isinstance(error, UserError | OSError | MemoryError)
        cause = f"Error: {error}" if expected else traceback.format_exc()
        print(cause, file=sys.stderr)
        with (
            suppress(OSError),
            Path(log).open("a", encoding="utf-8") as file,
        ):  # the disk may be full
            print(cause, file=file)
        return 1
    return 0
