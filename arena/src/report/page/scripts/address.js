// The address after `#`: following it, keeping it up to date, and saying when it leads nowhere.

const { arena } = globalThis;
const { all, html, changed } = arena;

// Browsers refuse more than some hundred changes of the address in ten seconds.
const QUICK_WRITES = 40;
const [WINDOW_MS, PAUSE_MS] = [10_000, 250];

const routes = [];
const writing = { recent: 0, timer: null };

function notice(text) {
  const box = document.querySelector(".notice");
  const close = html("button", { class: "quiet" }, "Close");
  close.addEventListener("click", () => notice(""));
  box.replaceChildren(...(text ? [html("span", {}, text), close] : []));
}

/** Changes the address, and adds nothing to the history. */
function setAddress(hash) {
  const write = () => {
    writing.recent += 1;
    setTimeout(() => writing.recent--, WINDOW_MS);
    history.replaceState(null, "", hash);
  };
  clearTimeout(writing.timer);
  if (writing.recent < QUICK_WRITES) write();
  else writing.timer = setTimeout(write, PAUSE_MS);
}

async function reveal(id) {
  const kind = /^(agent|match)-/.exec(id)?.[1];
  const part = (kind && (await arena.server?.part(id))) || document.getElementById(id);
  if (location.hash !== `#${id}`) return;
  if (!part) {
    const what = { agent: "view of that agent", match: "details of that match" }[kind];
    const remedy = "“arena serve DIR” shows all that the results hold.";
    return notice(what ? `This page has no ${what}. ${remedy}` : `This page has no part “${id}”.`);
  }
  if (kind === "agent") {
    for (const view of all(".agent-view")) view.classList.toggle("shown", view === part);
    changed(part);
  } else if (kind === "match") {
    if (part.hidden) arena.search(part.closest("section"), "");
    part.open = true;
  } else {
    return;
  }
  part.scrollIntoView();
  (kind === "match" ? part.querySelector("summary") : part).focus({ preventScroll: true });
}

async function follow() {
  clearTimeout(writing.timer);
  notice("");
  const id = location.hash.slice(1);
  const route = routes.find(({ pattern }) => pattern.test(id));
  try {
    if (route) await route.open(...route.pattern.exec(id).slice(1));
    else if (id) await reveal(id);
  } catch (error) {
    notice(error.message);
  }
}

function go(hash) {
  if (hash === location.hash) follow();
  else location.hash = hash;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('[data-link], a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // A link to where the address already points changes no hash.
  const hash = link.dataset.link ?? link.getAttribute("href");
  if (link.dataset.link) event.preventDefault();
  if (link.dataset.link || hash === location.hash) go(hash);
});
addEventListener("hashchange", follow);
// By then every script has added its routes.
document.addEventListener("DOMContentLoaded", () => {
  changed();
  follow();
});

/** As in `links.rs`. */
const encoded = (name) =>
  encodeURIComponent(name).replace(
    /[!'()*~]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  );

/** The section of the event that has this heading, if the page has one. */
const sectionOf = (event) => all("[data-event]").find(({ dataset }) => dataset.event === event);

/** An agent's name, which leads to its view if the page has such views. */
function agentLink(event, name) {
  const number = sectionOf(event)?.id.replace("event-", "");
  if (!number) return html("bdi", {}, name);
  return html("a", { class: "agent", href: `#agent-${number}-${encoded(name)}` }, name);
}

Object.assign(arena, {
  /** `open` gets the groups of `pattern`, when the address fits it. */
  route: (pattern, open) => routes.push({ pattern, open }),
  setAddress,
  notice,
  agentLink,
  sectionOf,
});
