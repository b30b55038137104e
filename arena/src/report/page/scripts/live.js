// A served page: it asks for what it lacks, and for newer results. See `serve/http.rs`.

const { arena } = globalThis;
const { all, html, changed, morph } = arena;

const [LEAST_PAUSE_MS, LONGEST_PAUSE_MS] = [1000, 4000];
// The browser may share its machine with the run, so it rests so many times as long as it works.
const REST = 40;
const TIMEOUT_MS = 60_000;
const GONE = "The server does not answer. “arena serve DIR” starts it again.";

const live = { tag: "", changedAt: null, hasEnded: false };

async function get(path, headers) {
  const options = { headers, cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) };
  const response = await fetch(path, options).catch(() => null);
  if (!response) throw new Error(GONE);
  if (!response.ok && response.status !== 304) throw new Error(await response.text());
  return response;
}

const ask = (path, query) => get(`${path}?${new URLSearchParams(query)}`);
const parsed = (text) => new DOMParser().parseFromString(text, "text/html");

/** Fetches an agent's view or a match's details, and returns its element. */
async function part(id) {
  const model = parsed(await (await ask("part", { id })).text()).getElementById(id);
  const node = document.getElementById(id);
  if (!node) {
    document
      .getElementById("views")
      .append(id.startsWith("match") ? html("section", {}, model) : model);
  } else {
    if (node.matches(".shown")) model.classList.add("shown");
    morph(node, model);
  }
  changed(node ?? model);
  return node ?? model;
}

function tell(state) {
  const time = live.changedAt?.toLocaleTimeString();
  const pulse = document.getElementById("pulse");
  pulse.dataset.state = state;
  pulse.textContent = {
    live: time ? `Live, last changed at ${time}` : "Live",
    unreadable: "The results cannot be read just now",
    ended: "The run has ended",
    gone: "No connection. Trying again",
  }[state];
}

/** Returns the time that the browser worked. */
function update(text) {
  const began = performance.now();
  const page = parsed(text);
  document.title = page.title;
  // Other browsers keep the reader's place by themselves.
  const sections = CSS.supports("overflow-anchor", "auto") ? [] : all("section");
  const anchor = sections.find((section) => section.getBoundingClientRect().bottom > 100);
  const top = anchor?.getBoundingClientRect().top;
  for (const node of all("[data-live]")) morph(node, page.getElementById(node.id));
  changed();
  if (anchor?.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - top);
  return performance.now() - began;
}

async function refresh() {
  const response = await get(".", live.tag ? { "If-None-Match": live.tag } : {});
  const state = response.headers.get("Arena-State");
  live.hasEnded = state === "ended";
  let work = 0;
  if (response.ok) {
    work = update(await response.text());
    if (live.tag) live.changedAt = new Date();
    const shown = all('.agent-view.shown, .match[open][id^="match-"]');
    await Promise.allSettled(shown.map(({ id }) => part(id)));
    live.tag = response.headers.get("ETag");
    document.dispatchEvent(new Event("results"));
  }
  tell(state);
  return work;
}

async function keepUp() {
  const failed = () => tell(live.hasEnded ? "ended" : "gone") ?? 0;
  const work = await refresh().catch(failed);
  // It also asks while it is hidden, for the last results of a run that takes its server along.
  const pause = document.hidden ? LONGEST_PAUSE_MS : Math.max(LEAST_PAUSE_MS, REST * work);
  setTimeout(keepUp, Math.min(pause, LONGEST_PAUSE_MS));
}

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.open && target.matches('.match[id^="match-"]')) {
      part(target.id).catch(
        (error) => target.hasAttribute("data-fetched") && arena.notice(error.message),
      );
    }
  },
  true,
);

arena.server = {
  part,
  games: async (query) => (await ask("games", query)).json(),
  game: async (id) => (await ask("game", { id })).json(),
};
tell("live");
setTimeout(keepUp, LEAST_PAUSE_MS);
