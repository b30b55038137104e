// The game viewer. It knows no rules: each step of a game comes with its change to the view.

const { arena } = globalThis;
const { drawings, html, svg, range, label, counted, agentLink, route, setAddress, server } = arena;

const root = document.getElementById("viewer");
const part = (name) => root.querySelector(`[data-part="${name}"]`);
const carried = JSON.parse(document.getElementById("games").textContent);

const AUTOPLAY_MS = 700;
const JUMP = 10;
const SEAT_COLOURS = "#39414d #7a8494 #1f5fa8 #b4490c #22774a #8248b0 #a82a5c #7a6410".split(" ");
const LEAST_REMARK_PX = 9;
const state = {
  // What the two lists offer, and the number of the latest request for a game.
  games: carried,
  turn: 0,
  game: null,
  views: [],
  pending: null,
  plot: null,
  ply: 0,
  viewer: null,
  timer: null,
};

/** The inverse of `difference` in `frames.rs`. */
function patched(value, change) {
  if (Array.isArray(change)) {
    const [start, count, items] = change;
    return items ? [...value.slice(0, start), ...items, ...value.slice(start + count)] : change[0];
  }
  if (change === null || typeof change !== "object") return change;
  const copy = Array.isArray(value) ? [...value] : { ...value };
  for (const key of Object.keys(change)) copy[key] = patched(value[key], change[key]);
  return copy;
}

function viewsOf(game) {
  const views = [game.view];
  for (const change of game.changes) views.push(patched(views.at(-1), change));
  return views;
}

function token(seat) {
  if (seat === null) return html("span");
  const number = state.game.seatNames[0] === "seat 0" ? seat : seat + 1;
  const numbered = [
    svg("circle", { r: 10, fill: SEAT_COLOURS[seat % SEAT_COLOURS.length] }),
    label([0, 0], number, { fill: "#fff", "font-size": number > 9 ? 11 : 13 }),
  ];
  const shape = drawings[state.game.drawing].token?.(seat) ?? numbered;
  return svg("svg", { class: "token", viewBox: "-12 -12 24 24", "aria-hidden": true }, shape);
}

const isOthers = (index) => state.viewer !== null && state.viewer !== state.game.movers[index];

/** What the mover said of move `index`. A seat's view leaves out what the others thought. */
function remark(index) {
  if (index < state.game.openingPlies) return "From the opening.";
  return isOthers(index) ? "" : (state.game.remarks[index] ?? "");
}

/** In a hidden game from outside, only a seat's picture says what it knows of the others' moves. */
const moveName = (index) =>
  state.game.privateMoves && isOthers(index) ? "(hidden)" : state.game.moves[index];

function drawBoard() {
  const { game, views, ply, viewer } = state;
  part("save").hidden = true;
  if (!views[ply]) return part("board").replaceChildren(html("p", { class: "gap" }, game.gap));
  // The scene: the views after and before the last `move`, the seat that made it, the seat whose
  // view is shown (null for everything), and whether the drawing's variant is ticked.
  const { width, height, ground, parts, text } = drawings[game.drawing].draw({
    view: views[ply],
    before: views[Math.max(ply - 1, 0)],
    move: game.moves[ply - 1],
    mover: game.movers[ply - 1],
    viewer,
    variant: part("variant").checked,
    game,
  });
  const name = `${game.title}, game ${game.id}, after move ${ply}`;
  const attributes = {
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": name,
    "font-size": 14,
  };
  const shown = [
    parts && svg("svg", attributes, svg("rect", { width, height, rx: 10, fill: ground }), parts),
    (text || !parts) && html("pre", { tabindex: 0 }, text),
  ];
  part("board").replaceChildren(...shown.filter(Boolean));
  part("save").hidden = !parts;
}

function markCurrentMove() {
  const list = part("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = list.children[state.ply - 1];
  row?.setAttribute("aria-current", "step");
  // `scrollIntoView` would move the whole page too.
  list.scrollTop = row ? row.offsetTop - list.clientHeight / 2 : 0;
}

/** The last move, after those that were made at once with it. */
function lastMoves() {
  const { game, ply, pending } = state;
  let first = ply - 1;
  while (pending.has(first - 1)) first -= 1;
  const told = (index) => [
    index > first && ", ",
    game.movers[index] === null ? "A seat" : agentLink(game.event, game.names[game.movers[index]]),
    game.names.length > 2 && ` (${game.seatNames[game.movers[index]]})`,
    " played ",
    html("b", {}, moveName(index)),
  ];
  const isOpen = pending.has(ply - 1);
  return [
    (isOpen || first < ply - 1) && "At once: ",
    range(ply - first).map((offset) => told(first + offset)),
    isOpen && ", …",
  ];
}

function seatLabel(seat) {
  const { names, seatNames } = state.game;
  return [token(seat), html("bdi", {}, names[seat]), html("small", {}, seatNames[seat])];
}

/** Wrapping would wreck a table or a diagram, so that shrinks first. */
function fitRemark() {
  const { style, textContent } = part("remark");
  style.cssText = "";
  const rows = textContent.split("\n").filter((line) => /\S {2,}\S/.test(line));
  if (!rows.length) return;
  const ruler = html("span", { style: "position:absolute;white-space:pre" }, rows.join("\n"));
  part("remark").append(ruler);
  const share = (part("remark").clientWidth - 2) / ruler.offsetWidth;
  const size = Number.parseFloat(getComputedStyle(ruler).fontSize) * share;
  ruler.remove();
  if (share < 1) style.fontSize = `${Math.max(LEAST_REMARK_PX, Math.floor(size * 10) / 10)}px`;
}

function describeMove() {
  const { game, ply, viewer } = state;
  part("status").replaceChildren(html("span", {}, ply ? lastMoves() : "The start"));
  const chance = !(game.privateMoves && viewer !== null) && game.chance?.[ply];
  part("chance").textContent = chance ? `Chance: ${chance}` : "";
  const returns = (ply === game.moves.length && game.returns) || [];
  part("returns").replaceChildren(
    ...returns.map((amount, seat) => html("li", {}, seatLabel(seat), html("b", {}, amount))),
  );
  part("remark").textContent = ply ? remark(ply - 1) : "";
  fitRemark();
  part("remark").parentElement.scrollTo(0, 0);
  part("outcome").textContent = ply === game.moves.length ? game.outcome : "";
}

function show(ply) {
  const last = state.game.moves.length;
  state.ply = Math.max(0, Math.min(ply, last));
  part("slider").value = state.ply;
  part("counter").textContent = `${state.ply} / ${last}`;
  drawBoard();
  describeMove();
  markCurrentMove();
  state.plot?.mark(state.ply);
}

function plot() {
  state.plot = arena.plotEvaluations(state.game, state.viewer, goTo);
  part("evaluations").replaceChildren(...(state.plot?.parts ?? []));
  part("evaluations").hidden = !state.plot;
}

function updateAddress() {
  const seat = state.viewer === null ? "" : `/seat-${state.viewer}`;
  setAddress(`#game-${state.game.id}/${state.ply}${seat}`);
}

function tell(missing) {
  Object.assign(part("missing"), { textContent: missing, hidden: !missing });
}

function listMoves() {
  const { moves, movers } = state.game;
  const row = (_, index) =>
    html(
      "li",
      { "data-ply": index + 1, class: state.pending.has(index) ? "pending" : undefined },
      html("span", {}, String(index + 1)),
      token(movers[index]),
      html("b", {}, moveName(index)),
      html("span", {}, remark(index).split("\n")[0]),
    );
  const longest = moves.reduce((most, move) => Math.max(most, move.length), 0);
  const width = Math.min(24, Math.max(longest, state.game.privateMoves ? 8 : 0));
  part("moves").style.setProperty("--move-width", `${width}ch`);
  part("moves").replaceChildren();
  for (const item of moves.map(row)) part("moves").append(item);
}

function stop() {
  clearInterval(state.timer);
  state.timer = null;
  part("play").textContent = "Play";
}

function play() {
  if (state.ply === state.game.moves.length) show(0);
  part("play").textContent = "Pause";
  state.timer = setInterval(() => {
    show(state.ply + 1);
    if (location.hash.startsWith("#game-")) updateAddress();
    if (state.ply === state.game.moves.length) stop();
  }, AUTOPLAY_MS);
}

function goTo(ply) {
  stop();
  tell("");
  show(ply);
  updateAddress();
}

function listSeats() {
  const { names } = state.game;
  if (state.viewer >= names.length) state.viewer = null;
  for (const choice of root.querySelectorAll("label:has([data-seat])")) choice.remove();
  const choice = (seat) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name: "view", value: seat }),
      html("span", { "data-seat": "" }, seatLabel(seat)),
    );
  part("views").append(...range(names.length).map(choice));
  part("views").querySelector(`[value="${state.viewer}"]`).checked = true;
}

function fillLists() {
  const { game } = state;
  const isListed = state.games.some(({ id }) => id === game.id);
  const games = isListed ? state.games : [game, ...state.games];
  const titles = new Map(games.map((other) => [other.match, `${other.event}: ${other.matchName}`]));
  const options = (entries) => entries.map(([value, text]) => html("option", { value }, text));
  const ofMatch = games.filter((other) => other.match === game.match);
  part("match").replaceChildren(...options([...titles]));
  part("game").replaceChildren(...options(ofMatch.map((other) => [other.id, other.label])));
  part("match").value = game.match;
  part("game").value = game.id;
}

function load(game) {
  stop();
  tell("");
  Object.assign(state, { game, views: viewsOf(game), pending: new Set(game.pending) });
  part("app").hidden = false;
  fillLists();
  part("id").textContent = game.id;
  part("slider").max = game.moves.length;
  listSeats();
  const { variant } = drawings[game.drawing];
  part("variant").parentElement.hidden = !variant;
  part("variant-name").textContent = variant ?? "";
  listMoves();
  plot();
  show(0);
}

/** Loads a game, or says why not. Returns whether it is the one that is now shown. */
async function open(id) {
  const turn = ++state.turn;
  let game = [state.game, ...carried].find((other) => other?.id === id);
  let why = `This page carries only a sample of the games, and ${id} is not among them. “arena serve DIR” opens every stored game, and so does “arena replay DIR ${id}”.`;
  try {
    game ??= server && (await server.game(id));
  } catch (error) {
    why = error.message;
  }
  if (turn !== state.turn) return false;
  if (game) {
    load(game);
  } else {
    stop();
    tell(why);
    part("app").hidden = true;
  }
  return Boolean(game);
}

/** Follows `#game-3fa9c2d1e0-17`, with `/5` after five moves, and with `/5/seat-0` as that seat. */
async function follow(id, move = "0", seat) {
  state.viewer = /^\d+$/.test(seat) ? Number(seat) : null;
  if (await open(id)) {
    const [last, ply] = [state.game.moves.length, Number.parseInt(move, 10) || 0];
    show(move === "end" ? last : ply);
    if (ply > last) tell(`This game has only ${counted(last, "move")}, so its end is shown.`);
    if (seat !== undefined && state.viewer === null) tell(`This game has no seat ${seat}.`);
    part("slider").focus({ preventScroll: true });
  }
  if (location.hash.startsWith("#game-")) root.scrollIntoView();
}

/** Puts the games that a server has listed into the two lists. */
async function offer(games) {
  state.games = games;
  if (state.game) fillLists();
  else if (games.length && !state.turn) await open(games[0].id);
}

const STEPS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -JUMP,
  PageDown: JUMP,
  Home: -Infinity,
  End: Infinity,
};

function onKey(event) {
  const { key, target } = event;
  if (!(key in STEPS) || event.defaultPrevented || part("app").hidden) return;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const { top, bottom } = part("board").getBoundingClientRect();
  // From elsewhere it takes no key that types, scrolls a box, or pages past it.
  const isWatching =
    Math.min(bottom, innerHeight) - Math.max(top, 0) > (bottom - top) / 3 &&
    !key.startsWith("Page") &&
    !target.matches("input, .scrolls, .log");
  if (!isWatching && !root.contains(target)) return;
  event.preventDefault();
  goTo(state.ply + STEPS[key]);
}

function listen() {
  const choose = async (id) => (await open(id)) && updateAddress();
  part("match").addEventListener("change", ({ target }) =>
    choose([...state.games, state.game].find(({ match }) => match === target.value).id),
  );
  part("game").addEventListener("change", ({ target }) => choose(target.value));
  part("slider").addEventListener("input", ({ target }) => goTo(target.valueAsNumber));
  part("play").addEventListener("click", () => (state.timer ? stop() : play()));
  part("variant").addEventListener("change", drawBoard);
  part("views").addEventListener("change", ({ target }) => {
    state.viewer = JSON.parse(target.value);
    listMoves();
    plot();
    show(state.ply);
    updateAddress();
  });
  // Left on a seat's button, the focus would let an arrow key show another's hand.
  part("views").addEventListener("pointerup", () =>
    setTimeout(() => part("slider").focus({ preventScroll: true })),
  );
  root.addEventListener("click", ({ target }) => {
    const { key, ply } = target.closest("[data-key], [data-ply]")?.dataset ?? {};
    if (key || ply) goTo(key ? state.ply + STEPS[key] : Number(ply));
  });
  document.addEventListener("keydown", onKey);
  route(/^game-([^/]*)(?:\/([^/]*))?(?:\/(?:seat-)?([^/]+))?/, follow);
}

arena.viewer = { carried, offer, show, open: async (id) => (await open(id)) && state.game };
listen();
if (carried.length) load(carried[0]);
