// What the page's scripts share. Each is inlined as a module of its own, and this one comes first.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  // `append` turns strings into text nodes, so names and explanations never become markup.
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

const watchers = [];

/** Tells those who asked `whenChanged` that a part of the page has new content. */
function changed(within = document) {
  for (const watcher of watchers) watcher(within);
}

const range = (count) => Array.from({ length: count }, (_, index) => index);

/** `children`, moved so that their origin is at `[x, y]`. */
const at = ([x, y], ...children) => svg("g", { transform: `translate(${x} ${y})` }, children);

/** Text centred on `[x, y]`. */
const label = ([x, y], text, attributes = {}) =>
  svg("text", { x, y, dy: "0.35em", "text-anchor": "middle", ...attributes }, String(text));

const ring = (r, stroke, width = 3) =>
  svg("circle", { r, stroke, "stroke-width": width, fill: "none" });

const stroke = (d, colour, width) =>
  svg("path", {
    d,
    stroke: colour,
    "stroke-width": width,
    "stroke-linecap": "round",
    fill: "none",
  });

const cross = (reach, colour, width) =>
  stroke(
    `M${-reach} ${-reach}L${reach} ${reach}M${reach} ${-reach}L${-reach} ${reach}`,
    colour,
    width,
  );

/** One `draw(symbol, column, row)` for each character of a board that is given as rows of text. */
const eachCell = (rows, draw) =>
  rows.map((text, row) => [...text].map((symbol, column) => draw(symbol, column, row)));

/** Every straight line of `length` cells on a board, each cell as `[column, row]`. */
function straightLines(columns, rows, length) {
  const steps = [
    [1, 0],
    [0, 1],
    [1, 1],
    [1, -1],
  ];
  const onBoard = ([column, row]) => column < columns && row >= 0 && row < rows;
  return range(columns * rows)
    .map((cell) => [cell % columns, Math.floor(cell / columns)])
    .flatMap(([x, y]) =>
      steps.map(([dx, dy]) => range(length).map((n) => [x + n * dx, y + n * dy])),
    )
    .filter((line) => line.every(onBoard));
}

/** The lines of `length` like marks on a board of `x`, `o` and `.`. */
const winningLines = (rows, length) =>
  straightLines(rows[0].length, rows.length, length).filter((line) =>
    /^(x+|o+)$/.test(line.map(([column, row]) => rows[row][column]).join("")),
  );

globalThis.arena = {
  // A game's file adds `{ draw(scene), token?(seat), variant? }` here, under the game's name.
  // `draw` returns `{ width, height, ground, parts }`, a `text` to go below, or both. `viewer.js`
  // describes the scene.
  drawings: {},
  all,
  counted,
  changed,
  whenChanged: (watcher) => watchers.unshift(watcher),
  html,
  svg,
  range,
  at,
  label,
  ring,
  stroke,
  cross,
  eachCell,
  straightLines,
  winningLines,
};
