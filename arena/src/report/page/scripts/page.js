// Comforts on a page that reads well without them: the theme, saving pictures, finding a match.

const { html } = globalThis.arena;

const page = document.documentElement;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// A saved picture has no style sheet, so it takes these along.
const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linejoin",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
];
const MOST_MATCHES_PRINTED_OPEN = 15;

/** `picture` as an SVG file's text, in the light theme's colours. */
function standalone(picture) {
  const copy = picture.cloneNode(true);
  const [originals, copies] = [picture, copy].map((node) => [node, ...all("*", node)]);
  page.classList.add("on-paper");
  originals.forEach((node, index) => {
    const style = getComputedStyle(node);
    for (const name of PAINT) copies[index].setAttribute(name, style.getPropertyValue(name));
    copies[index].removeAttribute("class");
  });
  page.classList.remove("on-paper");
  for (const link of all("a", copy)) link.replaceWith(...link.children);
  copy.removeAttribute("style");
  copy.setAttribute("width", picture.viewBox.baseVal.width);
  copy.setAttribute("height", picture.viewBox.baseVal.height);
  return new XMLSerializer().serializeToString(copy);
}

function save(picture) {
  const name = picture
    .getAttribute("aria-label")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-");
  const href = URL.createObjectURL(new Blob([standalone(picture)], { type: "image/svg+xml" }));
  html("a", { href, download: `${name.slice(0, 80)}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function switchTheme() {
  const isDark = page.dataset.theme
    ? page.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  page.dataset.theme = isDark ? "light" : "dark";
}

function filterMatches({ target }) {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const match of all(".match", target.closest("section"))) {
    const names = match.querySelector(".sides").textContent.toLowerCase();
    match.hidden = !words.every((word) => names.includes(word));
  }
}

function openLinkedMatch() {
  const match = document.getElementById(location.hash.slice(1));
  if (!match?.matches(".match")) return;
  Object.assign(match, { hidden: false, open: true });
  match.scrollIntoView();
  match.querySelector("summary").focus({ preventScroll: true });
}

/** Paper can't be clicked, so what is folded is opened for the printer, within reason. */
function unfoldForPrint() {
  const isFew = (match) => match.parentElement.children.length <= MOST_MATCHES_PRINTED_OPEN;
  const folded = all("details:not([open])").filter(
    (fold) => !fold.matches(".match") || isFew(fold),
  );
  const setOpen = (open) => {
    for (const fold of folded) fold.open = open;
  };
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
}

page.classList.add("scripted");
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-save]")) save(target.closest("figure").querySelector("svg[role]"));
  if (target.matches("[data-theme-switch]")) switchTheme();
});
for (const input of all("[data-filter]")) input.addEventListener("input", filterMatches);
addEventListener("hashchange", openLinkedMatch);
addEventListener("beforeprint", unfoldForPrint);
openLinkedMatch();
