"""A results folder's report and games."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _program
from ._errors import ArenaError, BadInput

if TYPE_CHECKING:
    import pandas

Row = dict[str, Any]
Table = Literal["standings", "matches", "curves", "marks", "notes", "games"]
_TABLES = ("standings", "matches", "curves", "marks", "notes")


def load(path: str | os.PathLike[str]) -> Results:
    """The results in a folder, even of a run that is still going. It plays and changes nothing."""
    folder = Path(path).expanduser().absolute()
    report = json.loads("".join(_program.lines(["report", str(folder), "--format=json"])))
    return Results(folder.parent if folder.is_file() else folder, report)


class Results:
    """Each table is a list of dicts with the JSON report's keys, and its `event` and `game`."""

    def __init__(self, path: Path, report: Row) -> None:
        self.path = path
        """The results folder."""
        self.report = report
        """The whole JSON report."""

    @property
    def standings(self) -> list[Row]:
        """Event by event, and best first."""
        return self._rows("standings")

    @property
    def matches(self) -> list[Row]:
        """One for each two agents that met."""
        return self._rows("matches")

    @property
    def curves(self) -> list[Row]:
        """One for each point of each learning curve."""
        rows: list[Row] = []
        for curve in self._rows("curves"):
            points = curve.pop("points")
            rows += [{**curve, **point} for point in points]
        return rows

    @property
    def marks(self) -> list[Row]:
        return self._rows("marks")

    @property
    def notes(self) -> list[Row]:
        """What a reader must know beside the tables."""
        return self._rows("notes")

    def games(
        self,
        *,
        event: str | int | None = None,
        agent: str | Iterable[str] = (),
        result: str | None = None,
        stage: str | None = None,
    ) -> list[Row]:
        """The games that the folder holds now, chosen as by `arena export`."""
        return list(self.iter_games(event=event, agent=agent, result=result, stage=stage))

    def iter_games(
        self,
        *,
        event: str | int | None = None,
        agent: str | Iterable[str] = (),
        result: str | None = None,
        stage: str | None = None,
    ) -> Iterator[Row]:
        """The same one by one, for more games than fit into memory."""
        filters = [("event", event), ("result", result), ("stage", stage)]
        filters += [("agent", name) for name in ([agent] if isinstance(agent, str) else agent)]
        flags = [f"--{name}={value}" for name, value in filters if value is not None]
        return map(json.loads, _program.lines(["export", self._folder(), *flags]))

    def frame(self, table: Table = "standings", **filters: Any) -> pandas.DataFrame:
        """A table for pandas. Inner keys become columns such as `usage.cost`.

        `filters` are those of `games`.
        """
        if table not in (*_TABLES, "games"):
            raise BadInput(f"there is no table `{table}`. There are {', '.join(_TABLES)} and games")
        if filters and table != "games":
            raise BadInput(f"only the table `games` takes filters, such as `{min(filters)}`")
        try:
            import pandas
        except ImportError as error:
            raise ImportError("a frame needs pandas. Run: pip install pandas") from error
        return pandas.json_normalize(
            self.games(**filters) if table == "games" else getattr(self, table)
        )

    def html(self) -> str:
        """The report page, as one file that needs nothing else."""
        saved = Path(self._folder(), "report.html")
        # The run's own page has the boards of a game from outside, but may be behind the games.
        if saved.is_file() and not any(event["provisional"] for event in self.report["events"]):
            return saved.read_text(encoding="utf-8")
        return "".join(_program.lines(["report", str(self.path), "--format=html"]))

    def __str__(self) -> str:
        return "".join(_program.lines(["report", self._folder()]))

    def __repr__(self) -> str:
        games = sum(event["games"] for event in self.report["events"])
        return f"<arena.Results of {games:,} games in {self.path}>"

    def _repr_html_(self) -> str:
        # Without a base of its own, a link within the page would lead to the notebook's address.
        page = self.html().replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            '<iframe title="The tournament\'s report" sandbox="allow-scripts allow-downloads" '
            f'style="width: 100%; height: 720px; border: 0" srcdoc="{html.escape(page)}"></iframe>'
        )

    def _folder(self) -> str:
        """The path, as long as no other tournament has been run into it."""
        if _entrants(load(self.path).report) != _entrants(self.report):
            raise ArenaError(
                f"{self.path} now holds another tournament. Run this one again, which plays only "
                "what is missing, or give each its own `out`"
            )
        return str(self.path)

    def _rows(self, table: str) -> list[Row]:
        return [
            {"event": event["name"], "game": event["game"], **row}
            for event in self.report["events"]
            for row in event.get(table, [])
        ]


def _entrants(report: Row) -> object:
    def of_event(event: Row) -> object:
        agents = {row["agent"]: row["params"] for row in event["standings"]}
        return event["name"], event["game"], event["game_options"], agents

    return report["seed"], [of_event(event) for event in report["events"]]
