// Comforts on a page that reads well without them: the theme, saving pictures, printing.

const { all, html, svg } = globalThis.arena;

const page = document.documentElement;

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
const THEME_KEY = "arena-theme";
const [MARGIN, TITLE_SIZE, GUIDE_SIZE] = [10, 16, 12];

/** `text` in lines of at most `width`, with some to spare for another machine's font. */
function wrapped(text, font, width) {
  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font });
  const lines = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && ruler.measureText(longer).width < 0.92 * width) lines.splice(-1, 1, longer);
    else lines.push(word);
  }
  return lines;
}

/** Puts the title and the guide above the picture, so that the file explains itself. */
function captioned(picture, title, guide) {
  const { width, height } = picture.viewBox.baseVal;
  let top = MARGIN;
  const lines = (text, size, weight) =>
    wrapped(text, `${weight} ${size}px sans-serif`, width - 2 * MARGIN).map((line) => {
      top += 1.35 * size;
      return svg("text", { x: MARGIN, y: top, "font-size": size, "font-weight": weight }, line);
    });
  const words = [lines(title, TITLE_SIZE, 700), lines(guide, GUIDE_SIZE, 400)];
  const size = { width, height: top + MARGIN + height };
  for (const [name, value] of Object.entries({ y: top + MARGIN, width, height })) {
    picture.setAttribute(name, value);
  }
  return svg(
    "svg",
    { ...size, viewBox: `0 0 ${width} ${size.height}`, "font-family": "sans-serif" },
    svg("title", {}, title),
    svg("rect", { ...size, fill: "rgb(255, 255, 255)" }),
    words,
    picture,
  );
}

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
  const about = [
    picture.closest("[data-event]")?.dataset.event,
    picture.closest(".match")?.querySelector(".sides").textContent,
    picture.getAttribute("aria-label"),
  ];
  const guide = picture.closest("figure").querySelector("figcaption .guide")?.textContent ?? "";
  const file = captioned(copy, about.filter(Boolean).join(": "), guide);
  return new XMLSerializer().serializeToString(file);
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

/** A browser may keep its storage from a file. The theme then lasts as long as the page. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function switchTheme() {
  const isDark = page.dataset.theme
    ? page.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  page.dataset.theme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME_KEY, page.dataset.theme));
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
const theme = withStorage((storage) => storage.getItem(THEME_KEY));
if (theme) page.dataset.theme = theme;
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-save]")) save(target.closest("figure").querySelector("svg[role]"));
  if (target.matches("[data-theme-switch]")) switchTheme();
});
addEventListener("beforeprint", unfoldForPrint);
