// The keyboard's way through the page. A list or a table marked `data-roving` is one tab stop, and
// the arrow keys move within it.

const { all, whenChanged } = globalThis.arena;

const GROUP = "[data-roving]";
const ROW = "tr, li, .match";

/** An open match's details are no part of its list. */
function groupOf(item) {
  const holder = item.closest(`${GROUP}, .match > div`);
  return holder?.matches(GROUP) && item.matches("a[href], summary") ? holder : null;
}

const itemsOf = (group, within = group) =>
  all("a[href], summary", within).filter(
    (item) => groupOf(item) === group && !item.closest("[hidden]"),
  );

function settle(group) {
  const items = itemsOf(group);
  const stop =
    items.find((item) => item === document.activeElement) ??
    items.find((item) => item.getAttribute("tabindex") === "0") ??
    items[0];
  for (const item of items) {
    const index = item === stop ? "0" : "-1";
    if (item.getAttribute("tabindex") !== index) item.setAttribute("tabindex", index);
  }
}

/** The item `step` rows on, as near as can be to the same column. */
function inOtherRow(group, item, step) {
  const rows = [...new Set(itemsOf(group).map((other) => other.closest(ROW) ?? other))];
  const row = rows[rows.indexOf(item.closest(ROW) ?? item) + step];
  if (!row?.matches(ROW)) return row;
  const distance = (other) =>
    Math.abs(other.getBoundingClientRect().right - item.getBoundingClientRect().right);
  const items = itemsOf(group, row);
  const inColumn = (other) =>
    other.closest("td, th")?.cellIndex === item.closest("td, th")?.cellIndex;
  return items.find(inColumn) ?? items.sort((one, other) => distance(one) - distance(other))[0];
}

function onKey(event) {
  const { key, target } = event;
  const group = groupOf(target);
  if (!group || event.altKey || event.ctrlKey || event.metaKey) return;
  const items = itemsOf(group);
  const moves = {
    ArrowLeft: () => items[items.indexOf(target) - 1],
    ArrowRight: () => items[items.indexOf(target) + 1],
    ArrowUp: () => inOtherRow(group, target, -1),
    ArrowDown: () => inOtherRow(group, target, 1),
    Home: () => items[0],
    End: () => items.at(-1),
  };
  // After a click the keys belong to the viewer and to scrolling.
  if (!(key in moves) || wasClicked === target) return;
  event.preventDefault();
  moves[key]()?.focus();
}

/** What scrolls must take the focus, for the keys to scroll it. */
function markScrollers(within) {
  for (const box of all(".scrolls", within).filter((box) => box.checkVisibility())) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}

let wasClicked = null;

whenChanged((within) => {
  for (const group of all(GROUP, within)) settle(group);
  markScrollers(within);
});
document.addEventListener("focusin", ({ target }) => {
  if (target !== wasClicked) wasClicked = null;
  if (groupOf(target)) settle(groupOf(target));
});
document.addEventListener("pointerdown", ({ target }) => {
  wasClicked = target.closest("a, summary");
});
document.addEventListener("keydown", onKey);
document.addEventListener("toggle", ({ target }) => markScrollers(target), true);
addEventListener("resize", () => markScrollers(document));
