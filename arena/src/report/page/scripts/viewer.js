// The game viewer. It knows no rules: each step of a game comes with its change to the view.

const { drawings, html, svg, range, label } = globalThis.arena;

const root = document.getElementById("viewer");
const part = (name) => root.querySelector(`[data-part="${name}"]`);
const games = JSON.parse(document.getElementById("games").textContent);

const AUTOPLAY_MS = 700;
const JUMP = 10;
const SEAT_COLOURS = "#39414d #7a8494 #1f5fa8 #b4490c #22774a #8248b0 #a82a5c #7a6410".split(" ");
const state = { game: null, views: [], pending: null, ply: 0, viewer: null, timer: null };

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
    html("bdi", {}, game.names[game.movers[index]] ?? "A seat"),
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
  // Wrapping would wreck a table or a diagram.
  part("remark").classList.toggle("aligned", /\S {2,}\S/.test(part("remark").textContent));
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
    if (state.ply === state.game.moves.length) stop();
  }, AUTOPLAY_MS);
}

function goTo(ply) {
  stop();
  show(ply);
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

function load(game) {
  Object.assign(state, { game, views: viewsOf(game), pending: new Set(game.pending) });
  const ofMatch = games.filter((other) => other.match === game.match);
  part("match").value = game.match;
  part("game").replaceChildren(
    ...ofMatch.map((other) => html("option", { value: other.id }, other.label)),
  );
  part("game").value = game.id;
  part("id").textContent = game.id;
  part("slider").max = game.moves.length;
  listSeats();
  const { variant } = drawings[game.drawing];
  part("variant").parentElement.hidden = !variant;
  part("variant-name").textContent = variant ?? "";
  listMoves();
  goTo(0);
}

function listMatches() {
  const titles = new Map(games.map((game) => [game.match, `${game.event}: ${game.matchName}`]));
  part("match").append(...[...titles].map(([value, title]) => html("option", { value }, title)));
}

/** Gives each match of the report links to its games here. */
function linkMatches() {
  for (const place of document.querySelectorAll("[data-watch]")) {
    const ofMatch = games.filter((game) => game.match === place.dataset.watch);
    place.append(...ofMatch.map((game) => html("a", { href: `#game-${game.id}` }, game.brief)));
  }
}

/** Opens the game of a link such as `#game-3fa9c2d1e0-17`, or with `/5` after five moves. */
function follow(hash) {
  const [link, ply] = hash.split("/");
  const game = games.find(({ id }) => link === `#game-${id}`);
  if (!game) return;
  load(game);
  show(Number.parseInt(ply, 10) || 0);
  root.scrollIntoView();
  part("slider").focus({ preventScroll: true });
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
  if (!(key in STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
  const { top, bottom } = part("board").getBoundingClientRect();
  const isWatching =
    target === document.body && key.startsWith("Arrow") && top < innerHeight && bottom > 0;
  // Lists and radio buttons need these keys for themselves.
  const hasFocus = root.contains(target) && !target.matches("select, [type=radio]");
  if (!isWatching && !hasFocus) return;
  event.preventDefault();
  goTo(state.ply + STEPS[key]);
}

function listen() {
  const loadBy = (key) => (event) => load(games.find((game) => game[key] === event.target.value));
  part("match").addEventListener("change", loadBy("match"));
  part("game").addEventListener("change", loadBy("id"));
  part("slider").addEventListener("input", ({ target }) => goTo(target.valueAsNumber));
  part("play").addEventListener("click", () => (state.timer ? stop() : play()));
  part("variant").addEventListener("change", drawBoard);
  part("views").addEventListener("change", ({ target }) => {
    state.viewer = JSON.parse(target.value);
    listMoves();
    show(state.ply);
  });
  root.addEventListener("click", ({ target }) => {
    const { key, ply } = target.closest("[data-key], [data-ply]")?.dataset ?? {};
    if (key || ply) goTo(key ? state.ply + STEPS[key] : Number(ply));
  });
  document.addEventListener("keydown", onKey);
  // A link to the game that the address already names changes no hash.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a")?.hash === location.hash) follow(location.hash);
  });
  addEventListener("hashchange", () => follow(location.hash));
}

part("app").hidden = false;
listMatches();
linkMatches();
listen();
load(games[0]);
follow(location.hash);
