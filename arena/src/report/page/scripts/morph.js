// Brings a part of the page up to date in place, so that the reader's scrolling, focus, typing and
// open folds stay as they are.

// The reader and the scripts set these.
const KEPT = new Set(["open", "hidden", "tabindex"]);

function copyAttributes(node, model) {
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name) && !KEPT.has(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value && name !== "open") node.setAttribute(name, value);
  }
}

/** What may stand for each other. Rows and shapes change their classes with the results. */
function kindOf(node) {
  if (node.id) return `#${node.id}`;
  const isBlock = node.matches?.("div, details, figure, p, ul");
  return `${node.nodeName} ${(isBlock && node.classList[0]) || ""}`;
}

function morphChildren(node, model) {
  const waiting = Map.groupBy([...node.childNodes].reverse(), kindOf);
  const pairs = [...model.childNodes].map((child) => [waiting.get(kindOf(child))?.pop(), child]);
  for (const left of [...waiting.values()].flat()) left.remove();
  // Moving an element would cost it its focus and its scrolling, so text gives way to it.
  let next = node.firstChild;
  for (const [old, child] of pairs) {
    while (old instanceof Element && next && !(next instanceof Element)) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (old === next) next = next.nextSibling;
    else node.insertBefore(old ?? child, next);
    if (old) morph(old, child);
  }
}

function morph(node, model) {
  if (node.isEqualNode(model)) return;
  if (!(node instanceof Element)) {
    node.nodeValue = model.nodeValue;
  } else if (model.hasAttribute("data-fetched")) {
    morph(node.firstElementChild, model.firstElementChild);
  } else if (!node.hasAttribute("data-own")) {
    copyAttributes(node, model);
    morphChildren(node, model);
  }
}

/** Makes `node` like `model`. The focus follows its link to another row. */
globalThis.arena.morph = (node, model) => {
  const focused = document.activeElement;
  const [href, group] = [focused.getAttribute("href"), focused.closest("[data-roving]")];
  morph(node, model);
  if (href && !(focused.isConnected && focused.getAttribute("href") === href)) {
    group?.querySelector(`[href="${CSS.escape(href)}"]`)?.focus({ preventScroll: true });
  }
};
