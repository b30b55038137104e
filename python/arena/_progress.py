"""How far a run is, and a bar that shows it in a notebook or a terminal."""

from __future__ import annotations

import html
import shutil
import sys
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Progress:
    played: int
    """The games that this run has played, unrated ones included."""
    total: int | None
    """All that it is to play. It falls when a match stops early, and is None with no limit."""
    status: str
    """The match in play, and how it stands."""

    def __str__(self) -> str:
        total = "" if self.total is None else f"/{self.total:,}"
        return f"{self.played:,}{total} games  {self.status}".rstrip()

    def _repr_html_(self) -> str:
        share = f' value="{self.played}" max="{self.total}"' if self.total else ""
        return f"<progress{share}></progress> {html.escape(str(self))}"


class Bar:
    """Outside a notebook or a terminal it shows nothing."""

    def __init__(self) -> None:
        self._display: Any = None
        self._is_drawn = False

    def show(self, progress: Progress) -> None:
        if self._display is not None:
            self._display.update(progress)
        elif "ipykernel.zmqshell" in sys.modules:
            self._display = sys.modules["IPython.display"].display(progress, display_id=True)
        elif sys.stderr.isatty():
            self._draw(str(progress)[: shutil.get_terminal_size().columns - 1])

    def clear(self) -> None:
        if self._display is not None:
            self._display.update({"text/plain": ""}, raw=True)
        elif self._is_drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        # The cursor goes back to the start, so that a warning overwrites the line.
        print(f"\x1b[K{line}", end="\r", file=sys.stderr, flush=True)
        self._is_drawn = True
