"""Finds the `arena` program and runs it. It has a process of its own, as agents may crash it."""

from __future__ import annotations

import contextlib
import importlib.metadata
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ._errors import ArenaError, ArenaWarning, BadInput, RequirementUnmet, RunFailed
from ._progress import Progress

_INTERRUPTED = 130
_ERRORS: dict[int, type[ArenaError]] = {2: BadInput, 3: RequirementUnmet}


def find() -> str:
    """The program that was installed with this package, else the one on the PATH."""
    # `pip install --target` puts it beside the package, and not where its record says.
    places = [Path(__file__).parents[1] / "bin" / "arena"]
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        files = importlib.metadata.files("arena") or []
        places += [Path(file.locate()) for file in files if file.name == "arena"]
    found = next((str(place) for place in places if place.is_file()), None) or shutil.which("arena")
    if found is None:
        raise ArenaError("the `arena` program is not installed. Install the wheel again")
    return found


def environment() -> dict[str, str]:
    """Python agents and games get this interpreter, and so its packages, unless told otherwise."""
    return {"ARENA_PYTHON": sys.executable, **os.environ}


@dataclass
class Ended:
    status: int
    output: IO[str]
    notes: list[str]
    """What it wrote on standard error, without warnings and progress."""

    def error(self) -> ArenaError:
        said = "\n".join(self.notes)
        _, is_marked, message = f"\n{said}".partition("\nerror: ")
        if not is_marked:
            # An unmet requirement comes last, after the lines on the run.
            is_unmet = _ERRORS.get(self.status) is RequirementUnmet
            unmet = [line for line in self.notes if is_unmet and " is not met" in line]
            message = "\n".join(unmet) or f"{said}\nThe program ended with status {self.status}"
        # A dict is sent as one line, whose number says nothing.
        message = re.sub(r"^standard input(, line 1)?: ", "", message)
        return _ERRORS.get(self.status, RunFailed)(message.strip())


@contextlib.contextmanager
def call(
    arguments: Sequence[str], given: str = "", observe: Callable[[Progress], object] | None = None
) -> Iterator[Ended]:
    """Runs the program to its end, with `given` as its input."""
    env, notes = environment(), list[str]()
    if observe is not None:
        env["ARENA_PROGRESS"] = "json"
    # With files at both ends, only one pipe is left, and it can't fill up unread.
    with _scratch() as source, _scratch() as output:
        source.write(given)
        source.seek(0)
        with subprocess.Popen(
            [find(), *arguments],
            stdin=source,
            stdout=output,
            stderr=subprocess.PIPE,
            env=env,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                for line in process.stderr or ():
                    _hear(line.rstrip("\n"), notes, observe)
                status = process.wait()
            except BaseException:
                _stop(process)
                raise
        if status == _INTERRUPTED:
            raise KeyboardInterrupt
        output.seek(0)
        yield Ended(status, output, notes)


def lines(arguments: Sequence[str]) -> Iterator[str]:
    """The output of a command that must succeed."""
    with call(arguments) as ended:
        if ended.status != 0:
            raise ended.error()
        yield from ended.output


def _scratch() -> IO[str]:
    return tempfile.TemporaryFile("w+", encoding="utf-8")


def _hear(line: str, notes: list[str], observe: Callable[[Progress], object] | None) -> None:
    if observe is not None and line.startswith('{"type":"progress"'):
        said = json.loads(line)
        observe(Progress(said["played"], said["total"], said["status"]))
    elif line.startswith("warning: "):
        # The level of the user's call of `run`.
        warnings.warn(line.removeprefix("warning: "), ArenaWarning, stacklevel=5)
    else:
        notes.append(line)


def _stop(process: subprocess.Popen[str]) -> None:
    """Lets it store its games and write its page. A second Ctrl-C does not wait for that."""
    try:
        process.terminate()
        for _ in process.stderr or ():
            pass
        process.wait()
    finally:
        process.kill()
