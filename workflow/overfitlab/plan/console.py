"""One line for each finished job on the terminal. Snakemake's log file keeps the full blocks."""

import atexit
import logging
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

CHATTER = (
    *("Select jobs to execute", "Job ", "Waiting for more resources", "Activating conda"),
    *("Updating checkpoint", "DAG of jobs will", "Removing temporary", "Removing output"),
)


class Progress(logging.Filter):
    def __init__(self, jobs_are_remote: bool, forecast: Callable[[], str]) -> None:
        super().__init__()
        self.jobs_are_remote, self.forecast = jobs_are_remote, forecast
        self.started = time.monotonic()
        self.names: dict[int, str] = {}
        self.finished = self.last = ""

    def filter(self, record: logging.LogRecord) -> bool:
        fields: dict[str, Any] = vars(record)
        event = str(fields.get("event"))
        if event == "job_info":
            self.names[fields["jobid"]] = fields["rule_msg"] or fields["rule_name"]
            if self.names[fields["jobid"]].startswith("train "):
                line, self.forecast = self.forecast(), str  # only before the first
                if line:
                    say(line)
        elif event == "job_finished":
            self.finished = self.names.get(fields["job_id"], "")
        elif event == "progress":
            minutes, seconds = divmod(int(time.monotonic() - self.started), 60)
            steps = f"{fields['done']:>{len(str(fields['total']))}}/{fields['total']}"
            if self.finished not in (self.last, "default"):  # small jobs of one kind share a line
                say(f"[{steps}] {minutes}:{seconds:02}  {self.finished}")
            self.last = self.finished
        elif event == "job_error":
            self.explain(fields)
        elif record.levelno >= logging.ERROR:
            return "CalledProcessError" not in record.getMessage()  # it only repeats the command
        else:
            return event != "job_started" and not str(record.msg).startswith(CHATTER)
        return False

    def explain(self, failure: dict[str, Any]) -> None:
        say(f"Failed: {self.names.get(failure['jobid'], failure['rule_name'])}")
        if failure["rule_msg"]:
            say(str(failure["rule_msg"]).strip())
        for log in failure["log"]:
            if self.jobs_are_remote:  # a local job has written its cause to the terminal itself
                with suppress(OSError):
                    say("\n".join(Path(log).read_text(errors="replace").splitlines()[-15:]))
            say(f"Log: {log}")


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def fail(line: str) -> NoReturn:
    """After a checkpoint, Snakemake takes an exit for Ctrl-C and drops its message."""
    atexit.unregister(say)
    atexit.register(say, line)
    sys.exit(1)


def condense(
    logger: logging.Logger, output_settings: Any, jobs_are_remote: bool, forecast: Callable[[], str]
) -> None:
    """Unless the user has asked for more or for less."""
    if not (output_settings.verbose or output_settings.printshellcmds or output_settings.quiet):
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler":
                handler.addFilter(Progress(jobs_are_remote, forecast))
