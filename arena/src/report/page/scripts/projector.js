// A knockout for a room to watch: its games play by themselves, tie by tie and round by round, and
// the bracket beside them gives no result away.

const { arena } = globalThis;
const { html, route, setAddress, server, viewer } = arena;

const root = document.getElementById("projector");
const part = (name) => root.querySelector(`[data-show="${name}"]`);

// Each in moves: the pause at a game's end, and how long a game may take.
const [PAUSE, LONGEST_GAME] = [4, 60];
const WAIT_MS = 1000;
const state = { event: 0, round: 0, tie: 0, game: 0, points: [0, 0], turn: 0, isPaused: false };

/** As they stand now: a served page may have more than a moment ago. */
const rounds = () =>
  JSON.parse(document.querySelector(`#event-${state.event} [data-rounds]`)?.dataset.rounds ?? "[]");

const amount = (points) => `${points}`.replace(/^0\.5|\.5/, "½");

/** The ties that have been shown have their results, and later rounds only the names that follow. */
function drawBracket(isTieOver) {
  const all = rounds();
  const isShown = (round, tie) =>
    round < state.round || (round === state.round && tie < state.tie + Number(isTieOver));
  const side = (round, index, tie, key) => {
    const isKnown = round === 0 || isShown(round - 1, 2 * index + Number(key === "b"));
    const name = (isKnown && tie[key]) || (round === 0 ? "bye" : "?");
    const isOver = isShown(round, index);
    const kind = isOver && (tie.winner === tie[key] ? "through" : "out");
    const points = isOver && tie.games > 0 && amount(tie[`points_${key}`]);
    return html("p", { class: kind || undefined }, html("bdi", {}, name), html("b", {}, points));
  };
  const column = ({ name, ties }, round) => {
    const item = (tie, index) => {
      const isCurrent = round === state.round && index === state.tie;
      const sides = ["a", "b"].map((key) => side(round, index, tie, key));
      return html("li", { "aria-current": isCurrent ? "step" : undefined }, sides);
    };
    return html("div", {}, html("h3", {}, name), html("ol", {}, ties.map(item)));
  };
  const first = Math.max(0, Math.min(state.round, all.length - 2));
  part("bracket").replaceChildren(...all.map(column).slice(first, first + 2));
  part("bracket").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

function announce(title, tie, points, words) {
  part("round").textContent = title;
  const [a, b] = [tie.a, tie.b].map((name) => html("bdi", {}, name ?? "?"));
  part("tie").replaceChildren(a, html("b", {}, ` ${points.map(amount).join(" – ")} `), b);
  part("news").textContent = words;
}

/** Waits for so many moves' time, and while paused. Throws if the show has been moved on or left. */
async function rest(turn, moves, ms = moves * Number(part("pace").value)) {
  do await new Promise((resume) => setTimeout(resume, state.isPaused ? 200 : ms));
  while (state.isPaused && turn === state.turn);
  if (turn !== state.turn) throw new DOMException("moved on", "AbortError");
}

async function playGame(turn, title, tie) {
  const id = `${tie.match_id}-${state.game + 1}`;
  const game = (server || viewer.carried.some((it) => it.id === id)) && (await viewer.open(id));
  await rest(turn, 0);
  if (!game) return false;
  const number = `Game ${state.game + 1}`;
  const seats = game.names.map((name, seat) => `${name} plays ${game.seatNames[seat]}`);
  announce(title, tie, state.points, `${number}: ${seats.join(", and ")}.`);
  const length = game.moves.length;
  for (let ply = 1; ply <= length; ply++) {
    await rest(turn, Math.min(1, LONGEST_GAME / length));
    viewer.show(ply);
  }
  const share = (game.rewards[game.names.indexOf(tie.a)] + 1) / 2;
  state.points = [state.points[0] + share, state.points[1] + 1 - share];
  announce(title, tie, state.points, `${number}: ${game.outcome}`);
  await rest(turn, PAUSE);
  return true;
}

async function playTie(turn) {
  const now = () => rounds()[state.round].ties[state.tie];
  const title = rounds()[state.round].name;
  Object.assign(state, { game: 0, points: [0, 0] });
  setAddress(`#projector-${state.event}/${state.round + 1}/${state.tie + 1}`);
  drawBracket(false);
  for (let tie = now(); !tie.decision || state.game < tie.games; tie = now()) {
    if (state.game >= Number(part("games").value) && tie.decision) break;
    if (state.game < Math.min(tie.games, Number(part("games").value))) {
      // A file may lack a game, and a run may store them out of order.
      if ((await playGame(turn, title, tie)) || tie.decision || !server) {
        state.game += 1;
        continue;
      }
    }
    announce(title, tie, state.points, server ? "Waiting for games…" : "This tie is unfinished.");
    await rest(turn, 0, WAIT_MS);
  }
  const tie = now();
  if (!tie.games) return;
  const isFinal = state.round === rounds().length - 1;
  const news = `${tie.winner} ${isFinal ? "is the champion" : "goes through"}.`;
  announce(title, tie, [tie.points_a, tie.points_b], news);
  drawBracket(true);
  await rest(turn, 2 * PAUSE);
}

/** Moves by one tie, and returns whether there is one. */
function step(by) {
  const places = rounds().flatMap(({ ties }, round) => ties.map((_, tie) => ({ round, tie })));
  const at = places.findIndex(({ round, tie }) => round === state.round && tie === state.tie);
  const hasGames = ({ round, tie }) => rounds()[round].ties[tie].decision !== "bye";
  const next = (by > 0 ? places.slice(at + 1) : places.slice(0, at).reverse()).find(hasGames);
  Object.assign(state, next);
  return Boolean(next);
}

async function run() {
  const turn = ++state.turn;
  try {
    do await playTie(turn);
    while (step(1));
  } catch (error) {
    if (error.name !== "AbortError") arena.notice(error.message);
  }
}

function setPaused(isPaused) {
  state.isPaused = isPaused;
  part("pause").textContent = isPaused ? "Go on" : "Pause";
}

const ACTIONS = {
  pause: () => setPaused(!state.isPaused),
  back: () => step(-1) && run(),
  next: () => step(1) && run(),
  screen: () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  leave: () => {
    setShown(false);
    location.assign(`#event-${state.event}`);
  },
};
const KEYS = {
  " ": "pause",
  ArrowLeft: "back",
  ArrowRight: "next",
  PageUp: "back",
  PageDown: "next",
  f: "screen",
  Escape: "leave",
};

function setShown(isShown) {
  root.hidden = !isShown;
  document.body.classList.toggle("projecting", isShown);
  state.turn += 1;
}

function listen() {
  root.addEventListener("click", ({ target }) => ACTIONS[target.dataset.show]?.());
  document.addEventListener(
    "keydown",
    (event) => {
      const isOwn = event.key === " " && event.target.matches("button, select");
      if (
        root.hidden ||
        !(event.key in KEYS) ||
        isOwn ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey
      )
        return;
      event.preventDefault();
      ACTIONS[KEYS[event.key]]();
    },
    true,
  );
  // Before the address is followed, so that what it names can be scrolled to.
  const leave = () => root.hidden || location.hash.startsWith("#projector-") || setShown(false);
  addEventListener("hashchange", leave, true);
  route(/^projector-(\d+)(?:\/(\d+)\/(\d+))?$/, (event, round = 1, tie = 1) => {
    Object.assign(state, { event, round: round - 1, tie: tie - 1 });
    if (!rounds()[state.round]?.ties[state.tie])
      throw new Error("This page has no such tie of a knockout.");
    setShown(true);
    setPaused(false);
    root.focus();
    run();
  });
}

if (root) listen();
