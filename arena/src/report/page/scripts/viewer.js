// The game viewer. It knows no rules: each step of a game comes with its change to the view.

const { drawings, html, svg, label } = globalThis.arena;

const root = document.getElementById("viewer");
const part = (name) => root.querySelector(`[data-part="${name}"]`);
const games = JSON.parse(document.getElementById("games").textContent);

const AUTOPLAY_MS = 700;
const JUMP = 10;
const state = { game: null, views: [], ply: 0, viewer: null, timer: null };

/** The inverse of `difference` in `frames.rs`. */
function patched(value, change) {
  if (Array.isArray(change)) return change[0];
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
  const numbered = [
    svg("circle", { r: 10, fill: ["#39414d", "#7a8494"][seat] }),
    label([0, 0], seat + 1, { fill: "#fff", "font-size": 13 }),
  ];
  const shape = drawings[state.game.drawing].token?.(seat) ?? numbered;
  return svg("svg", { class: "token", viewBox: "-12 -12 24 24", "aria-hidden": true }, shape);
}

/** What the mover said of move `index`. A seat's view leaves out what its opponent thought. */
function remark(index) {
  const { game, viewer } = state;
  if (index < game.openingPlies) return "From the opening.";
  return viewer === 1 - game.movers[index] ? "" : (game.remarks[index] ?? "");
}

function drawBoard() {
  const { game, views, ply, viewer } = state;
  // The scene: the views after and before the last `move`, the seat that made it, the seat whose
  // view is shown (null for everything), and whether the drawing's variant is ticked.
  const { width, height, ground, parts } = drawings[game.drawing].draw({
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
  part("board").replaceChildren(
    svg("svg", attributes, svg("rect", { width, height, rx: 10, fill: ground }), parts),
  );
}

function markCurrentMove() {
  const list = part("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = list.children[state.ply - 1];
  row?.setAttribute("aria-current", "step");
  // `scrollIntoView` would move the whole page too.
  list.scrollTop = row ? row.offsetTop - list.clientHeight / 2 : 0;
}

function describeMove() {
  const { game, ply } = state;
  const mover = game.names[game.movers[ply - 1]];
  part("status").replaceChildren(
    ...(ply
      ? [html("bdi", {}, mover), " played ", html("b", {}, game.moves[ply - 1])]
      : ["The start"]),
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
  const row = (move, index) =>
    html(
      "li",
      { "data-ply": index + 1 },
      html("span", {}, String(index + 1)),
      token(movers[index]),
      html("b", {}, move),
      html("span", {}, remark(index).split("\n")[0]),
    );
  part("moves").replaceChildren(...moves.map(row));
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

function load(game) {
  Object.assign(state, { game, views: viewsOf(game) });
  const ofMatch = games.filter((other) => other.match === game.match);
  part("match").value = game.match;
  part("game").replaceChildren(
    ...ofMatch.map((other) => html("option", { value: other.id }, other.label)),
  );
  part("game").value = game.id;
  part("id").textContent = game.id;
  part("slider").max = game.moves.length;
  root.querySelectorAll("[data-seat]").forEach((place, seat) => {
    place.replaceChildren(
      token(seat),
      html("bdi", {}, game.names[seat]),
      html("small", {}, game.seatNames[seat]),
    );
  });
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

/** Opens the game of a link such as `#game-3fa9c2d1e0-17`. */
function follow(hash) {
  const game = games.find(({ id }) => hash === `#game-${id}`);
  if (!game) return;
  load(game);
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
