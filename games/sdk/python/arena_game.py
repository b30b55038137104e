"""Write a game for the arena in Python 3.9 or later: subclass `Game`, and call `serve` on it.

One instance is one position. Keep all that changes in its attributes, and take all chance from
`self.rng`. Whatever the program prints goes to the game's log.
"""

from __future__ import annotations

import atexit
import contextlib
import copy
import json
import operator
import os
import pickle
import random
import sys
import traceback
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any

__all__ = ["Game", "serve"]

Json = dict[str, Any]
_TEXTS = frozenset([str])
_NEEDED = ("start", "to_move", "legal", "play", "view", "returns")
# Each optional method's feature in the protocol, and how many parameters it has.
_OPTIONAL = {"draw": ("draw", 2), "sample": ("sample", 2), "key": ("key", 1)}
_OPTIONAL["move_name"] = ("name", 3)


class Game:
    """A game's rules. Only the six methods from `start` to `returns` must be written."""

    name = ""  # By default, the class's name in lower case.
    seats = 2
    hidden = False  # True if a seat must not see everything. Agents then get no list of moves.
    bounds: Sequence[float] | None = None  # The lowest and highest return, if the amount matters.
    options: Mapping[str, Any] = {}  # The defaults. From `configure` on, the user's lie over them.
    title: str | None = None
    about: str | None = None
    rules_text: str | None = None  # The rules in words, for agents that ask a language model.
    seat_names: Sequence[str] | None = None
    chance = simultaneous = False  # Set one if it is too rare to turn up in a few random games.
    copyable = True  # False if positions can't be copied. No agent can then search them.
    rng: random.Random  # The only source of chance.

    def start(self) -> None:
        """Sets up the first position."""
        raise NotImplementedError

    def to_move(self) -> int | Sequence[int] | None:
        """A seat, a list of seats that move at once, or None at the end."""
        raise NotImplementedError

    def legal(self, seat: int) -> Iterable[Any]:
        """At least one move. Agents know `7` as "7" and `(1, 2)` as "1-2"."""
        raise NotImplementedError

    def play(self, seat: int, move: Any) -> None:
        """Plays a move as `legal` gave it. Simultaneous ones come in the seats' order."""
        raise NotImplementedError

    def view(self, seat: int) -> Any:
        """All that `seat` knows, as anything that JSON can hold."""
        raise NotImplementedError

    def returns(self) -> Iterable[float]:
        """At the end, a number for each seat. More is better."""
        raise NotImplementedError

    def configure(self) -> None:
        """Runs once, to refuse options with a ValueError, or to set `seats` and shared tables."""

    def draw(self, seat: int | None) -> Any:
        """A picture of what `seat` sees, or of everything: text, SVG, a list of rows or a dict."""
        raise NotImplementedError

    def sample(self, seat: int) -> Any:
        """Deals again all that `seat` can't see. It is called on a copy, with a new `rng`."""
        raise NotImplementedError

    def reseed(self) -> None:
        """Draws again whatever was drawn beforehand. It is called on a copy, with a new `rng`."""

    def key(self) -> Any:
        """Any value that is equal for equal positions only."""
        raise NotImplementedError

    def move_name(self, seat: int, move: Any) -> str:
        """What replays call a move that is legal here."""
        raise NotImplementedError

    def copy(self) -> Game:
        """A position that shares nothing that changes with this one. Its `rng` is set after."""
        _Rng.is_left_out = True
        try:
            # Several times as quick as `deepcopy`, but it refuses lambdas and local classes.
            twin: Game = pickle.loads(pickle.dumps(self, pickle.HIGHEST_PROTOCOL))
            return twin
        except (pickle.PicklingError, AttributeError, TypeError):
            return copy.deepcopy(self)
        finally:
            _Rng.is_left_out = False

    def log_chance(self, text: object) -> None:
        """Notes what chance has just done, for the game's record. No agent sees it."""
        vars(self).setdefault("_chance_log", []).append(_text(text))

    @classmethod
    def read_options(cls, given: Json) -> Json:
        """Every option with its value. It refuses what differs from the defaults' names or types."""
        return {**cls.options, **{n: _option(n, value, cls.options) for n, value in given.items()}}


def serve(game: type[Game], _server: type[_Server] | None = None) -> None:
    """Answers the arena, and exits. It does nothing in a file that another one imports."""
    atexit.unregister(_remind)
    caller = sys._getframe(1)
    if caller.f_code.co_name == "<module>" and caller.f_globals["__name__"] != "__main__":
        return
    if os.isatty(0):
        sys.exit(f"This is a game for the arena. Try: arena check {sys.argv[0]} --kind game")
    # Nothing that prints or reads, in C or in a child process either, may reach the protocol.
    requests, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    answers.write(b"\n")  # It ends any line that was printed before now.

    server, decode = (_server or _Server)(game), json.JSONDecoder().raw_decode
    for line in requests:
        try:
            request = decode(line.decode())[0]
            answer = _encode(getattr(server, request["type"])(request))
        except Exception as error:  # noqa: BLE001
            reason = str(error) if isinstance(error, _Refusal) else _report(error)
            answer = _encode({"type": "error", "reason": reason})
        answers.write(answer.encode() + b"\n")
        answers.flush()
    sys.exit(0)


class _Refusal(Exception):
    """A mistake for which a traceback is no help."""


class _Rng(random.Random):
    is_left_out = False

    def __reduce__(self) -> tuple[Any, ...]:
        # Its state is larger than most positions, and a copy's is about to be replaced.
        return (_Rng.__new__, (_Rng,)) if self.is_left_out else (_Rng, (0,), self.getstate())


class _Server:
    """Calls go through the class, so that an attribute such as `self.draw` hides no method."""

    def __init__(self, rules: type[Game]) -> None:
        self.rules = rules
        self.games: dict[int, Game] = {}
        # By state and seat, the moves that are not texts, by their texts.
        self.moves: dict[int, dict[int, Json]] = {}
        self.watches_left, self.has_twins = 200, False

    def hello(self, request: Json) -> Json:
        if "game" in request:
            raise _Refusal("it is a game, not an agent. Name it as `game`, or check --kind game")
        rules = self.rules
        features = ["view", "playout", *_features(rules)]
        rules.options = rules.read_options(request.get("options") or {})
        game = self._new(0)
        before = dict(vars(game))
        try:
            rules.configure(game)
        except ValueError as error:
            raise _Refusal(_report(error).removeprefix("ValueError: ")) from None
        for name, value in vars(game).items():
            if name not in before or before[name] is not value:
                setattr(rules, name, staticmethod(value) if callable(value) else value)
        facts = ("seats", "options", "bounds", "title", "about", "rules_text", "seat_names")
        ready = {name: getattr(game, name) for name in facts if getattr(game, name) is not None}
        ready.update({n: getattr(game, n) is True for n in ("chance", "simultaneous")})
        ready.update(name=game.name or rules.__name__.lower(), hidden=bool(game.hidden))
        # What all positions share must stay as it is now. The first requests see to that.
        public = {name: getattr(rules, name) for name in dir(rules) if not name.startswith("_")}
        texts = {n: repr(v) for n, v in public.items() if isinstance(v, (list, dict, set))}
        self.shared = {name: text for name, text in texts.items() if len(text) < 10_000}
        self.seats, self.random_state = game.seats, random.getstate()
        features += ["copy"] if game.copyable and self._can_copy() else []
        return {"type": "ready", "features": features, **ready}

    def start(self, request: Json) -> Json:
        if not self.rules.copyable:
            random.seed(request["seed"] + 2**65)  # With one position at a time, that is enough.
        game = self._new(request["seed"])
        self.rules.start(game)
        return self._position(request, game)

    def play(self, request: Json) -> Json:
        game, moves = self.games[request["state"]], self.moves[request["state"]]
        for seat, text in request["moves"]:
            self.rules.play(game, seat, moves[seat][text] if seat in moves else text)
        return self._position(request, game)

    def view(self, request: Json) -> Json:
        return {"view": self.rules.view(self.games[request["state"]], request["seat"])}

    def copy(self, request: Json) -> Json:
        return self._position(request, self._twin(request))

    def sample(self, request: Json) -> Json:
        game = self._twin(request)
        dealt = self.rules.sample(game, request["seat"])
        return self._position(request, dealt if isinstance(dealt, Game) else game)

    def playout(self, request: Json) -> Json:
        game = self.games[request["state"]]
        to_move, legal, play = self.rules.to_move, self.rules.legal, self.rules.play
        # A stream of its own: the game's chance may have been given the same seed.
        unit = random.Random(request["seed"] + 2**64).random
        for _ in range(100_000):
            seat = to_move(game)
            seats = [seat] if type(seat) is int else _seats(seat)
            offers = [_listed(legal(game, seat)) for seat in seats]
            if not (offers and all(offers)):
                return self._position(request, game)
            for seat, moves in zip(seats, offers):
                play(game, seat, moves[int(unit() * len(moves))])
        raise _Refusal("a random game has not ended after 100,000 moves")

    def key(self, request: Json) -> Json:
        return {"key": _encode(self.rules.key(self.games[request["state"]]))}

    def draw(self, request: Json) -> Json:
        picture = self.rules.draw(self.games[request["state"]], request.get("seat"))
        if isinstance(picture, str):
            is_svg = picture.lstrip().startswith("<svg")
            return {"svg": picture.strip()} if is_svg else {"text": picture}
        if not isinstance(picture, Iterable):
            raise _Refusal(f"`draw` gave {picture!r}. Return a picture, or rename the method")
        drawn = dict(picture) if isinstance(picture, Mapping) else {"grid": picture}
        if "grid" in drawn:
            drawn["grid"] = [[_cell(cell) for cell in row] for row in drawn["grid"]]
        for labels in {"rows", "columns"} & drawn.keys():
            drawn[labels] = [_text(label) for label in drawn[labels]]
        return drawn

    def name(self, request: Json) -> Json:
        state, seat, text = request["state"], request["seat"], request["move"]
        move = self.moves[state].get(seat, {}).get(text, text)
        return {"text": str(self.rules.move_name(self.games[state], seat, move))}

    def _new(self, seed: int) -> Game:
        game = self.rules.__new__(self.rules)
        game.rng = _Rng(seed)
        self.rules.__init__(game)
        return game

    def _can_copy(self) -> bool:
        game = self._new(0)
        with contextlib.suppress(Exception):  # The first real game reports it, with its seed.
            self.rules.start(game)
        try:
            self.rules.copy(game)
        except (TypeError, copy.Error, pickle.PicklingError) as error:
            print(f"Agents can't search this game: {error}. Give it a `copy` method.")
            return self.rules.copy is not Game.copy
        return True

    def _twin(self, request: Json) -> Game:
        game, seed = self.games[request["from"]], request.get("seed")
        if not self.has_twins:
            self._try_twin(request, game)
        twin = self.rules.copy(game)
        if twin is game or not isinstance(twin, Game):
            raise _Refusal(f"`copy` must return a new {self.rules.__name__}")
        # Seeding in place also reaches a deck or a die that holds the same generator.
        if getattr(twin, "rng", game.rng) is game.rng:
            twin.rng = _Rng.__new__(_Rng)
        if seed is None:
            twin.rng.setstate(game.rng.getstate())
        else:
            twin.rng.seed(seed)
            self.rules.reseed(twin)
        return twin

    def _try_twin(self, request: Json, game: Game) -> None:
        self.has_twins, rules = True, self.rules
        view, seats = _encode(rules.view(game, 0)), _seats(rules.to_move(game))
        twin = self._twin({**request, "seed": None})
        for seat in seats:
            rules.play(twin, seat, _listed(rules.legal(twin, seat))[0])
        if _encode(rules.view(game, 0)) != view or _seats(rules.to_move(game)) != seats:
            raise _Refusal("a move in a copy changed the real game. Use `self.`, and no globals")

    def _position(self, request: Json, game: Game) -> Json:
        rules = self.rules
        seat = rules.to_move(game)
        seats = [seat] if type(seat) is int and seat >= 0 else _seats(seat)
        answer: Json = {"to_move": seats}
        self.games[request["state"]] = game
        moves = self.moves[request["state"]] = {}
        if seats:
            answer["legal"] = legal = []
            for seat in seats:
                texts = offered = _listed(rules.legal(game, seat))
                if not _TEXTS.issuperset(map(type, offered)):
                    texts = [_text(move) for move in offered]
                    moves[seat] = dict(zip(texts, offered))
                legal.append(texts)
        else:
            answer["returns"] = _numbers(rules.returns(game))
        if request.get("views"):
            answer["views"] = [rules.view(game, seat) for seat in seats or range(self.seats)]
        if log := vars(game).pop("_chance_log", None):
            answer["chance"] = log
        if self.watches_left:
            self._watch()
        return answer

    def _watch(self) -> None:
        self.watches_left -= 1
        if self.rules.copyable and random.getstate() != self.random_state:
            raise _Refusal("it drew from the module `random`, which no seed fixes. Use `self.rng`")
        for name, text in self.shared.items():
            if repr(getattr(self.rules, name)) != text:
                remedy = f"Make a new one in `start`, or call it `_{name}` if it is only a cache"
                raise _Refusal(f"it changed `{name}`, which all positions share. {remedy}")


def _features(rules: type[Game]) -> list[str]:
    """Those of the optional methods that are written."""
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise _Refusal("`serve` takes a subclass of `Game` itself, as in `serve(Nim)`")
    missing = [f"`{name}`" for name in _NEEDED if getattr(rules, name) is getattr(Game, name)]
    if missing:
        raise _Refusal(f"{rules.__name__} lacks {', '.join(missing)}. Write all six methods")
    features = []
    for name, (feature, count) in _OPTIONAL.items():
        method = getattr(rules, name)
        code, optional = getattr(method, "__code__", None), getattr(method, "__defaults__", None)
        spare = code.co_argcount - count if code and not code.co_flags & 4 else 0  # 4 is `*args`.
        if not 0 <= spare <= len(optional or ()):
            print(
                f"`{name}` has other parameters than `Game.{name}`, so the arena doesn't call it."
            )
        elif callable(method) and method is not getattr(Game, name):
            features.append(feature)
    return features


def _option(name: str, value: Any, defaults: Mapping[str, Any]) -> Any:
    if name not in defaults:
        raise _Refusal(f"there is no option `{name}`. It has {', '.join(defaults) or 'none'}")
    default = defaults[name]
    wanted = list if isinstance(default, tuple) else type(default)
    if type(value) is int and wanted in (float, str):
        return wanted(value)
    kinds = {bool: "true or false", int: "a whole number", float: "a number", str: "a text"}
    kind = {**kinds, list: "a list", dict: "a map"}.get(wanted)
    if kind and type(value) is not wanted:
        given = f"not {_encode(value)}. Its default is {_encode(default)}"
        raise _Refusal(f"the option `{name}` must be {kind}, {given}")
    return tuple(value) if isinstance(default, tuple) else value


def _seats(answer: Any) -> list[int]:
    seats = [] if answer is None else list(answer) if isinstance(answer, Iterable) else [answer]
    if not all(hasattr(seat, "__index__") and seat >= 0 for seat in seats):
        raise _Refusal(f"`to_move` gave {answer!r}. Return a seat, a list, or None at the end")
    return sorted(map(operator.index, seats))


def _listed(moves: Any) -> list[Any]:
    if type(moves) is list:
        return moves
    if not isinstance(moves, Iterable):
        raise _Refusal(f"`legal` gave {moves!r}. Return a list of moves")
    # A set's order differs from one process to the next.
    return sorted(moves, key=_text) if isinstance(moves, (set, frozenset)) else list(moves)


def _numbers(returns: Any) -> list[float]:
    try:
        if isinstance(returns, Mapping):
            returns = [returns[seat] for seat in range(len(returns))]
        numbers = [float(number) for number in returns]
        if all(abs(number) < float("inf") for number in numbers):
            return numbers
    except (TypeError, ValueError, KeyError):
        pass
    raise _Refusal(f"`returns` gave {returns!r}. Return a list with a finite number for each seat")


def _text(move: Any) -> str:
    if isinstance(move, Enum):
        return move.value if isinstance(move, str) else move.name
    return "-".join(map(_text, move)) if isinstance(move, (tuple, list)) else str(move)


def _cell(cell: Any) -> Any:
    if isinstance(cell, Mapping):
        return {name: _text(value) for name, value in cell.items() if value is not None}
    return None if cell is None else _text(cell)


def _plain(value: Any) -> Any:
    """What JSON lacks, such as sets, NumPy's arrays and tuples as keys, in terms of what it has."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if hasattr(value, "tolist") or isinstance(value, Enum):
        return value.name if isinstance(value, Enum) else value.tolist()
    if hasattr(value, "__dataclass_fields__"):
        value = {name: getattr(value, name) for name in value.__dataclass_fields__}
    if isinstance(value, Mapping):
        return {_text(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [_plain(item) for item in _listed(value)]
    kind = type(value).__name__
    raise _Refusal(f"it gave a {kind}, which JSON can't hold. Use texts, numbers, lists and dicts")


_dumps = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain).encode


def _encode(value: Any) -> str:
    try:
        return _dumps(value)
    except TypeError:
        return _dumps(_plain(value))


def _report(error: Exception) -> str:
    """Prints the traceback, and returns the error with the author's last line that led to it."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
    print("Traceback:\n", *traceback.format_list(frames), repr(error), sep="")
    folder = os.path.dirname(os.path.abspath(frames[0].filename)) if frames else ""
    own = [f for f in frames if f.filename.startswith(folder) and "-packages" not in f.filename]
    last = (own or frames[:1])[-1:]
    place = "".join(f" ({os.path.basename(f.filename)}, line {f.lineno})" for f in last)
    return f"{type(error).__name__}: {error}{place}"


@atexit.register
def _remind() -> None:
    games = [game.__name__ for game in Game.__subclasses__() if game.__module__ == "__main__"]
    if games and not hasattr(sys, "last_value"):
        print(f"The game is never served. End its file with `serve({games[-1]})`", file=sys.stderr)
