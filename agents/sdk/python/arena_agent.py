"""Write an arena agent in Python 3.9 or later. Keep this file beside your own.

    import random
    from arena_agent import Turn, run

    def choose(turn: Turn) -> str:
        return random.choice(turn.legal)

    run(choose)

An agent that learns is a subclass of `Agent`. `random` is seeded for each game, so runs repeat.
From this import on, whatever the program prints goes to the agent's log.
"""

from __future__ import annotations

import abc
import builtins
import contextlib
import json
import os
import random
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

__all__ = ["Agent", "End", "Resign", "Setup", "Start", "Turn", "run", "warn"]
__all__ += ["Description", "Rejection", "Simulation", "State"]

Json = dict[str, Any]
_Record = TypeVar("_Record", "Start", "End", "Simulation", "Description", "Rejection")
_REWARDS = {"win": 1.0, "draw": 0.0, "loss": -1.0}
_FACTS = ("seats", "hidden", "chance", "simultaneous", "bounds", "simulator")


class Resign(Exception):
    """Raise it while choosing a move to give up the game."""


@dataclass
class Setup:
    """What an agent is created for."""

    game: str
    game_options: Json
    params: Json
    """The settings' defaults, with the tournament file's `params` over them."""
    state_dir: Path | None
    """What the agent has learned, empty at first. None if it neither has a state nor learns."""
    seats: int = 2
    hidden: bool = False
    """Whether the seats see only a part of the position."""
    chance: bool = False
    simultaneous: bool = False
    bounds: list[float] | None = None
    """The lowest and the highest return, if the game states them."""
    simulator: bool = True
    """Whether `Turn.state` and `Turn.simulate` work in this game."""


@dataclass
class Start:
    """The start of a game."""

    seat: int
    seed: int
    learn: bool
    """Learn from this game. Otherwise change nothing that outlasts it."""
    training: bool
    both_seats: bool
    """Self-play: this agent starts, plays and ends the game in both seats."""
    explain: bool
    position: str | None


@dataclass
class End:
    """The end of a game."""

    seat: int
    view: Any
    moves: list[str]
    result: str
    """One of win, draw and loss: ahead of all other seats, behind none, or behind one."""
    played_out: bool
    """False after a forfeit, a resignation or an adjudication."""
    value: float = 0.0
    """This seat's return."""


@dataclass
class Simulation:
    """The position after a line of play."""

    to_move: int | None
    legal: list[str]
    outcome: str | None
    """One of first, second and draw, once a game of two seats is over."""
    key: str
    view: Any
    playouts: list[int] | None
    """The first seat's wins, the second seat's wins and the draws, in a game of two seats."""
    returns: list[float] | None = None
    """Each seat's return once the game is over, or else its mean in the playouts."""
    scores: list[float] | None = None

    def score(self, seat: int) -> float:
        """From 0 to 1, how well `seat` did: at the end, else in the playouts, else a half."""
        if self.scores is not None:
            return self.scores[seat]
        if self.outcome is not None:
            return 0.5 if self.outcome == "draw" else float((self.outcome == "second") == seat)
        if not self.playouts or not any(self.playouts):
            return 0.5
        return (self.playouts[seat] + self.playouts[2] / 2) / sum(self.playouts)


@dataclass
class Description:
    """A turn in words, as a language model needs it."""

    rules: str
    position: str
    """Whose move it is, what that seat sees, the moves so far and the legal ones."""


@dataclass
class Rejection:
    """An illegal answer to this turn."""

    move: str
    reason: str


class State(abc.ABC):
    """A position to search, from `Turn.state`. Seats that move at once take turns in it."""

    @property
    @abc.abstractmethod
    def to_move(self) -> int | None:
        """The seat to move, or None at the end."""

    @property
    @abc.abstractmethod
    def key(self) -> int:
        """A hash of the position and the seat to move."""

    @abc.abstractmethod
    def legal(self) -> list[str]:
        """The moves of the seat to move. There are none at the end."""

    @abc.abstractmethod
    def play(self, move: str) -> None:
        """Plays a move here. An illegal one is a ValueError, and changes nothing."""

    @abc.abstractmethod
    def child(self, move: str) -> State:
        """The position after a move. This one stays as it is."""

    @abc.abstractmethod
    def copy(self) -> State:
        """The same position, with the same chance to come."""

    @abc.abstractmethod
    def view(self, seat: int) -> Any:
        """What `seat` sees, in the form of `Turn.view`."""

    @abc.abstractmethod
    def returns(self) -> list[float]:
        """Each seat's return: 1, 0 or -1 in a built-in game. All are 0 before the end."""

    @abc.abstractmethod
    def play_out(self) -> list[float]:
        """Plays random moves here to the end, and gives the returns. Copy a position to keep it."""


@dataclass
class Turn:
    """A request for a move."""

    setup: Setup
    seat: int
    view: Any
    moves: list[str]
    """The moves so far. A hidden game from outside gives none."""
    legal: list[str]
    time_ms: int | None
    """The most that this move may take, or None with no clock."""
    increment_ms: int | None
    """With a running clock, what each move adds. `time_ms` is then all that is left."""
    explanation: str | None = None
    """Set it to say why you chose your move. Replays and `arena play` show it."""
    rejected: Sequence[Rejection] = ()
    """With `retries` in the tournament file: the earlier answers to this turn, oldest first."""
    usage: dict[str, Any] = field(default_factory=lambda: defaultdict(int))
    """Add what this answer took, as in `turn.usage["tokens"] += 120`. The report sums it."""
    _root: Any = field(default=None, init=False, repr=False, compare=False)

    def describe(self) -> Description:
        """The rules and this position in words. They hold nothing that this seat may not know."""
        return _read(Description, _host.ask({"type": "describe"}))

    def state(self, seed: int = 0) -> State:
        """This position, to search. `seed` draws all chance and whatever this seat cannot see."""
        if self._root is None:
            self._root = _root_of(self)
        state: State = self._root._sample(seed % 2**64)
        return state

    def simulate(
        self,
        moves: Sequence[str] = (),
        *,
        seed: int = 0,
        view: int | None = None,
        playouts: int = 0,
    ) -> Simulation:
        """Plays `moves` from here, then `playouts` random games. An illegal move is a ValueError.

        `seed` draws all chance and whatever this seat cannot see. `view` names a seat whose view is
        wanted. Seats that move at once take turns, this one first.
        """
        line = [moves] if isinstance(moves, str) else list(moves)
        request: Json = {"type": "simulate", "moves": line, "seed": seed}
        if view is not None:
            request["view"] = view
        if playouts:
            request.update(playouts=playouts, playout_seed=random.getrandbits(32))
        return _read(Simulation, _host.ask(request))


class Agent:
    """A player with a memory. Only `choose` must be written."""

    trained = False
    """Set it to end the `train` phase early."""

    def __init__(self, setup: Setup) -> None:
        """Checks `setup.params`, and loads what was learned from `setup.state_dir`."""
        self.setup = setup

    def start(self, start: Start) -> None:
        """Begins a game. Unless it is learning, the agent must forget the games before."""

    def choose(self, turn: Turn) -> str:
        """Returns one of `turn.legal`."""
        raise NotImplementedError(f"{type(self).__name__} needs a `choose` method")

    def end(self, end: End) -> None:
        """Hears the result. In self-play it is called once for each seat."""

    def save(self, state_dir: Path) -> None:
        """Writes all that was learned. A new agent may go on from it, so leave nothing out."""

    def series(self) -> list[Json]:
        """Charts for the report page, as the script protocol describes them."""
        return []


Chooser = Callable[[Turn], str]


def warn(text: str) -> None:
    """Shows the user of the arena a warning, once."""
    _host.send({"type": "warning", "text": text})


def run(
    agent: Chooser | type[Agent],
    *,
    game: str | None = None,
    settings: Mapping[str, Any] | None = None,
    view: str | None = None,
    seats: int | None = None,
) -> None:
    """Plays until the arena has no more games.

    `agent` is a function that chooses a move, or a subclass of `Agent`. With `game` or `seats`, it
    refuses other games. `settings` holds the default of each of its `params`. Others are refused.
    `view` asks for another form of the game's views, such as "tensor".
    """
    if _host.is_person:
        sys.exit(f"This is an agent for the arena. Try: arena check {sys.argv[0]}")
    _host.take_input()
    try:
        _Session(agent, _setup(_host.receive(), game, seats, settings or {})).serve(view)
    except _Refusal as refusal:
        _host.send({"type": "error", "reason": str(refusal)})
    except Exception as error:  # noqa: BLE001
        _print_traceback(error)
        if _host.is_debugging:
            import pdb  # noqa: T100

            pdb.post_mortem()
        _host.send({"type": "error", "reason": _summary(error)})
    sys.exit(1)


def _root_of(turn: Turn) -> Any:
    """The turn's position: on rules in this process if the host lends them, else in the host."""
    answer = _host.ask({"type": "simulate", "view": turn.seat, "origin": True})
    seed = random.getrandbits(64)
    # The module is for CPython with a GIL.
    if answer.get("origin") and sys.implementation.name == "cpython" and "t" not in sys.abiflags:
        with contextlib.suppress(ImportError):
            rules = __import__("_arena_rules")
            if (root := rules.root(json.dumps(answer), _host.descriptor, seed)) is not None:
                State.register(type(root))
                return root
    return _HostedState(turn, {"seed": 0, "moves": []}, answer)


class _HostedState(State):
    """A line of play from a turn. The host plays it when something is asked of it."""

    def __init__(self, turn: Turn, line: Json, answer: Json | None = None) -> None:
        self._turn, self._line, self._answer = turn, line, answer

    @property
    def to_move(self) -> int | None:
        seat: int | None = self._known()["to_move"]
        return seat

    @property
    def key(self) -> int:
        return int(self._known()["key"], 16)

    def legal(self) -> list[str]:
        return list(self._known()["legal"])

    def play(self, move: str) -> None:
        if not isinstance(move, str):
            raise TypeError("a move is one of the texts in `legal()`")
        if self.to_move is None:
            raise ValueError(f"`{move}` comes after the end of the game")
        moves = [*self._line["moves"], move]
        answer = None if move in self._known()["legal"] else self._ask(moves=moves)
        self._line, self._answer = {**self._line, "moves": moves}, answer

    def child(self, move: str) -> State:
        self._known()
        child = self.copy()
        child.play(move)
        return child

    def copy(self) -> State:
        return _HostedState(self._turn, self._line, self._answer)

    def view(self, seat: int) -> Any:
        self._answer = self._ask(view=seat)
        return self._answer["view"]

    def returns(self) -> list[float]:
        return list(self._known().get("returns") or [0.0] * self._turn.setup.seats)

    def play_out(self) -> list[float]:
        if self._answer is None or self.to_move is not None:
            self._line, self._answer = {**self._line, "finish": random.getrandbits(32)}, None
        return self.returns()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __str__(self) -> str:
        return json.dumps(self.view(self.to_move or 0))

    def _sample(self, seed: int) -> State:
        line = {"seed": seed, "moves": []}
        return _HostedState(self._turn, line, None if seed else self._answer)

    def _known(self) -> Json:
        if self._answer is None:
            self._answer = self._ask()
        return self._answer

    def _ask(self, **keys: Any) -> Json:
        if _host.turn is not self._turn:
            raise RuntimeError("in this game a state lasts for one turn. Call `turn.state()` again")
        return _host.ask({"type": "simulate", **self._line, **keys})


class _Refusal(Exception):
    """A mistake in the tournament file, for which a traceback is no help."""


def _refuse_input(prompt: object = "", /) -> str:
    raise EOFError("an agent has no keyboard, so it cannot call input()")


class _Host:
    """The protocol's streams, out of the reach of `print`, `input` and child processes."""

    def __init__(self) -> None:
        # A notebook may import an agent's file, and must keep its output.
        self.is_person = os.isatty(0) or "ipykernel.zmqshell" in sys.modules
        self.is_debugging = False
        self.turn: Turn | None = None
        self._decode = json.JSONDecoder().raw_decode
        self._input = open(os.dup(0), "rb")  # noqa: SIM115
        self._output = open(os.dup(1), "wb")  # noqa: SIM115
        self.descriptor = self._output.fileno()
        if not self.is_person:
            os.dup2(2, 1)
            sys.stdout.flush()
            sys.stdout = sys.stderr
            if os.environ.get("ARENA_DEBUG"):
                with contextlib.suppress(OSError):
                    self._borrow_terminal()
            if not self.is_debugging:
                builtins.input = _refuse_input

    def take_input(self) -> None:
        if not self.is_debugging:
            with open(os.devnull, "rb") as nothing:
                os.dup2(nothing.fileno(), 0)

    def send(self, message: Json) -> None:
        self._write(json.dumps(message))

    def send_move(self, move: str) -> None:
        # Encoding a lone text takes a fraction of the time of encoding an object.
        self._write(f'{{"move": {json.dumps(move)}}}')

    def send_usage(self, usage: Mapping[str, Any]) -> None:
        # `float` takes NumPy's numbers and decimals.
        self._write(json.dumps({"type": "usage", "usage": usage}, default=float, allow_nan=False))

    def _write(self, line: str) -> None:
        self._output.write(line.encode() + b"\n")
        self._output.flush()

    def receive(self) -> Json:
        line = self._input.readline()
        if not line:
            sys.exit(0)
        message: Json = self._decode(line.decode())[0]
        return message

    def ask(self, request: Json) -> Json:
        self.send(request)
        answer = self.receive()
        if "error" in answer:
            raise ValueError(answer["error"])
        return answer

    def _borrow_terminal(self) -> None:
        import fcntl
        import termios

        terminal = os.open("/dev/tty", os.O_RDWR)
        # An agent runs in the background, and would be stopped for reading its own terminal.
        fcntl.ioctl(terminal, termios.TIOCNOTTY)
        for stream in (0, 1, 2):
            os.dup2(terminal, stream)
        self.is_debugging = True


class _Session:
    """Turns the host's messages into an agent's calls."""

    def __init__(self, agent: Chooser | type[Agent], setup: Setup) -> None:
        self._setup = setup
        self._explanation: str | None = None
        self._features = ["explain", "simulator", "any_kind"]
        self._choose: Chooser
        random.seed(0)
        if isinstance(agent, type):
            self._agent = agent(setup)
            self._choose = self._agent.choose
            optional = ("save", "series")
            self._features += [n for n in optional if getattr(agent, n) is not getattr(Agent, n)]
            self._features.append("ping")
        else:
            self._agent = Agent(setup)
            self._choose = agent

    def serve(self, view: str | None) -> None:
        _host.send({"type": "ready", "features": self._features, "view": view})
        while True:
            message = _host.receive()
            if message.get("type") == "turn":
                self._move(message)
            elif answer := self._answer(message):
                _host.send(answer)

    def _answer(self, message: Json) -> Json | None:
        kind = message.get("type")
        if kind == "start":
            random.seed(message["seed"])
            self._agent.start(_read(Start, message))
        elif kind == "end":
            message["value"] = message.get("return", _REWARDS[message["result"]])
            self._agent.end(_read(End, message))
        elif kind == "ping":
            return {"type": "pong", "trained": bool(self._agent.trained)}
        elif kind == "explain":
            return {"type": "explanation", "text": self._explanation}
        elif kind == "series":
            return {"type": "series", "series": self._agent.series()}
        elif kind == "save":
            if self._setup.state_dir is not None:
                self._agent.save(self._setup.state_dir)
            return {"type": "saved"}
        return None

    def _move(self, message: Json) -> None:
        seen = (message["seat"], message["view"], message["moves"], message["legal"])
        turn = Turn(self._setup, *seen, message.get("time_ms"), message.get("increment_ms"))
        if "rejected" in message:
            turn.rejected = [_read(Rejection, answer) for answer in message["rejected"]]
        _host.turn = turn
        try:
            move: object = self._choose(turn)
        except Resign:
            move = Resign
        finally:
            # What a failed move took is paid for too.
            if turn.usage:
                _host.send_usage(turn.usage)
            # The position refers to its turn.
            _host.turn = turn._root = None
            self._explanation = None if turn.explanation is None else str(turn.explanation)
        if isinstance(move, str):
            _host.send_move(move)
        elif move is Resign:
            _host.send({"resign": True})
        else:
            raise TypeError(f"`choose` returned {move!r}. Return one of the texts in `turn.legal`")


def _read(record: type[_Record], message: Json) -> _Record:
    values: list[Any] = list(map(message.get, record.__annotations__))
    return record(*values)


def _setup(hello: Json, game: str | None, seats: int | None, defaults: Mapping[str, Any]) -> Setup:
    # Only a game from outside states its facts.
    facts: Json = dict.fromkeys(("hidden", "chance"), hello["game"] == "durak")
    facts.update({name: hello[name] for name in _FACTS if name in hello})
    if game is not None and _bare(game) != _bare(hello["game"]):
        raise _Refusal(f"its game is {game}, not {hello['game']}")
    if seats not in (None, given := facts.get("seats", 2)):
        raise _Refusal(f"it is written for `seats={seats}`, and {hello['game']} has {given}")
    for name, value in hello["params"].items():
        _check_setting(name, value, defaults)
    state_dir = Path(hello["state_dir"]) if hello["state_dir"] else None
    params = {**defaults, **hello["params"]}
    return Setup(hello["game"], hello["game_options"], params, state_dir, **facts)


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _check_setting(name: str, value: object, defaults: Mapping[str, Any]) -> None:
    if name not in defaults:
        import difflib

        close = difflib.get_close_matches(name, defaults, n=1)
        remedy = f"Did you mean `{close[0]}`?" if close else "Remove it, or add it to `settings`"
        raise _Refusal(f"there is no setting `{name}`. {remedy}")
    wanted = type(defaults[name])
    allowed = (int, float) if wanted is float else (wanted,)
    if wanted in (bool, int, float, str, list, dict) and type(value) not in allowed:
        raise _Refusal(f"the setting `{name}` must be of type {wanted.__name__}, not {value!r}")


def _print_traceback(error: Exception) -> None:
    """Leaves out this file's frames above the agent's own."""
    trace = error.__traceback__
    while trace and trace.tb_next and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace)


def _summary(error: Exception) -> str:
    """The error, and the last line of the agent's own that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    folder = os.path.dirname(os.path.abspath(sys.argv[0]))
    own = [
        f
        for f in frames
        if f.filename != __file__ and os.path.abspath(f.filename).startswith(folder)
    ]
    place = f" ({os.path.basename(own[-1].filename)}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


_host = _Host()
