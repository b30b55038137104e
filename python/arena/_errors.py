"""The program's exit statuses and warnings, as Python's."""

from __future__ import annotations

from typing import Any


class ArenaError(Exception):
    """The program failed. The message is its own."""

    results: Any = None
    """The `Results` so far, if a run got as far as its report."""


class BadInput(ArenaError, ValueError):
    """The tournament or an argument must change. The message names the cause and the remedy."""


class RunFailed(ArenaError):
    """A game or the machine failed, or an agent reached its `max_usage`. Stored games are kept."""


class RequirementUnmet(ArenaError):
    """The games were played, and did not give a verdict that `require` asked for."""


class ArenaWarning(UserWarning):
    """Something to know that does not stop the run, such as a forfeit."""
