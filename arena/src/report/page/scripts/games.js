// The list of games, with its filters. A served page lists all that are stored, and a file those
// that it carries.

const { arena } = globalThis;
const { all, html, counted, changed, route, setAddress, sectionOf, server, viewer } = arena;

const root = document.getElementById("finder");
const PAGE = 250;
const REWARDS = { win: 1, draw: 0, loss: -1 };
const FILTERS = ["event", "agent", "against", "result", "stage", "first", "match"];
const state = { query: {}, games: [], next: null, turn: 0 };

const field = (name) => root.querySelector("form").elements[name];
const tell = (text) => root.querySelector(".found").replaceChildren(text);

/** As `listing.rs` chooses. */
function fits(game, { event, agent, against, result, match }) {
  const about =
    agent || against || game.names.find((name) => game.matchName.startsWith(`${name} vs`));
  const reward = game.rewards[Math.max(0, game.names.indexOf(about))];
  return (
    (!event || sectionOf(game.event)?.id === `event-${event}`) &&
    [agent, against].every((name) => !name || game.names.includes(name)) &&
    (!match || game.match === match) &&
    (!result || (result === "forfeit" ? game.forfeit : reward === REWARDS[result]))
  );
}

function fillSelect(name, options) {
  const chosen = state.query[name] ?? "";
  const known = new Map([["", "Any"], ...options]);
  if (!known.has(chosen)) known.set(chosen, chosen);
  // Filling a list anew would close it under the reader's hand.
  if (`${[...field(name).options].map(({ value }) => value)}` !== `${[...known.keys()]}`) {
    field(name).replaceChildren(
      ...[...known].map(([value, text]) => html("option", { value }, text)),
    );
  }
  field(name).value = chosen;
}

function fillFilters() {
  const events = all("[data-event]");
  fillSelect(
    "event",
    events.map(({ dataset }, index) => [`${index + 1}`, dataset.event]),
  );
  field("event").parentElement.hidden = events.length < 2;
  const within = events[state.query.event - 1] ?? document;
  const names = [...new Set(all(".standings .agent", within).map((link) => link.textContent))];
  names.sort(new Intl.Collator(undefined, { numeric: true }).compare);
  for (const name of ["agent", "against"])
    fillSelect(
      name,
      names.map((it) => [it, it]),
    );
}

function row(game) {
  const event = !state.query.event && field("event").options.length > 2 && `${game.event}: `;
  const words = [html("span", {}, event, game.matchName), " ", html("span", {}, game.label)];
  return html("li", {}, html("a", { href: `#game-${game.id}` }, words));
}

/** Adds a page of games, or as many as there are. */
async function extend() {
  const { turn, query } = state;
  const wanted = state.games.length + PAGE;
  do {
    tell("Searching…");
    const found = server
      ? await server.games({ ...query, next: state.next ?? "" })
      : { games: viewer.carried.filter((game) => fits(game, query)), next: null };
    if (turn !== state.turn) return;
    state.games.push(...found.games);
    state.next = found.next;
    root.querySelector(".games").append(...found.games.map(row));
    changed(root);
  } while (state.next && state.games.length < wanted);
  const count = counted(state.games.length, "game");
  if (!server) tell(`The sample on this page has ${state.games.length ? count : "no such game"}.`);
  else if (state.next) tell(`The first ${count}.`);
  else tell(state.games.length ? `${count}.` : "No stored game fits.");
  root.querySelector("[data-more]").hidden = !state.next;
  if (server) await viewer.offer(state.games);
}

const extendOrTell = () => extend().catch((error) => tell(error.message));

function list(query) {
  Object.assign(state, { query, games: [], next: null, turn: state.turn + 1 });
  fillFilters();
  for (const name of ["result", "stage", "first"].filter(field))
    field(name).value = query[name] ?? "";
  root.querySelector(".games").replaceChildren();
  root.querySelector("[data-more]").hidden = true;
  return extendOrTell();
}

const given = (entries) =>
  Object.fromEntries([...entries].filter(([name, value]) => value && FILTERS.includes(name)));

function listen() {
  const form = root.querySelector("form");
  form.hidden = false;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", () => {
    const query = given(new FormData(form));
    setAddress(`#games?${new URLSearchParams(query)}`);
    list(query);
  });
  root.querySelector("[data-more]").addEventListener("click", extendOrTell);
  // A list that has games stays as it is, under the reader's eyes.
  document.addEventListener("results", () => {
    if (state.games.length || state.next) fillFilters();
    else list(state.query);
  });
  route(/^games(?:\?(.*))?$/, async (query) => {
    const listed = list(given(new URLSearchParams(query)));
    root.scrollIntoView();
    root.focus({ preventScroll: true });
    await listed;
    if (document.activeElement === root)
      root.querySelector(".games a")?.focus({ preventScroll: true });
  });
  list({});
}

/** Gives each match of the report links to its games here. */
function linkMatches() {
  const byMatch = Map.groupBy(viewer.carried, ({ match }) => match);
  for (const place of all("[data-watch]")) {
    const games = byMatch.get(place.dataset.watch) ?? [];
    place.prepend(...games.map((game) => html("a", { href: `#game-${game.id}` }, game.brief)));
  }
}

if (root) listen();
linkMatches();
