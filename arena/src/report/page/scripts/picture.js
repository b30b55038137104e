// Any game without a script of its own: a grid, the game's own SVG, or text. See `picture.rs`.

const { drawings, svg, at, label } = globalThis.arena;

const CELL = 56;
const [MARGIN, LABELS] = [12, 22];
const [PAPER, INK] = ["#faf7ef", "#22262c"];
const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

const known = (colour) => (CSS.supports("color", colour) ? colour : undefined);

const brush = document.createElement("canvas").getContext("2d");

/** Black or white, whichever can be read on `colour`. */
function inkOn(colour) {
  brush.fillStyle = PAPER;
  brush.fillStyle = colour;
  const [red, green, blue] = (/^#(..)(..)(..)$/.exec(brush.fillStyle) ?? ["", "ff", "ff", "ff"])
    .slice(1)
    .map((digits) => Number.parseInt(digits, 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 140 ? "#fff" : INK;
}

const lengthOf = (text) => [...text].length;

const box = (width, height, attributes) =>
  svg("rect", { x: -width / 2, y: -height / 2, width, height, ...attributes });

function cell([text, colour, fill, shape], width, isNew) {
  const ground = known(fill) ?? "#fff";
  const piece = { fill: known(colour) ?? "#7a8494", stroke: "#0007", "stroke-width": 1.5 };
  const ink = shape ? inkOn(piece.fill) : (known(colour) ?? inkOn(ground));
  const room = shape === "disc" ? 0.7 * CELL : width - 12;
  const size = Math.min(shape ? 22 : 30, room / (0.62 * lengthOf(text)));
  return [
    box(width, CELL, { fill: ground, stroke: "#0005" }),
    isNew && box(width - 4, CELL - 4, { fill: "none", stroke: "#e8b320", "stroke-width": 3 }),
    shape === "disc" && svg("circle", { r: 0.39 * CELL, ...piece }),
    shape === "square" && box(width - 12, CELL - 12, { rx: 5, ...piece }),
    text && label([0, 0], text, { fill: ink, "font-size": size }),
  ];
}

function drawGrid({ grid, rows = [], columns = [] }, before) {
  const longest = (texts) => Math.max(0, ...texts.map(lengthOf));
  const texts = grid.flat().map(([text]) => text);
  const wide = Math.max(CELL, 9 * longest([...columns, ...new Set(texts)]) + 12);
  const left = MARGIN + (rows.length && 9 * longest(rows) + 10);
  const top = MARGIN + (columns.length && LABELS);
  const centre = (column, row) => [left + (column + 0.5) * wide, top + (row + 0.5) * CELL];
  const faint = { fill: "#5c626b", "font-size": 15 };
  const isNew = (value, column, row) => `${before.grid?.[row]?.[column] ?? value}` !== `${value}`;
  const parts = [
    grid.map((cells, row) =>
      cells.map((value, column) =>
        at(centre(column, row), cell(value, wide, isNew(value, column, row))),
      ),
    ),
    columns.map((text, column) => label([centre(column, 0)[0], top - 14], text, faint)),
    rows.map((text, row) =>
      label([left - 9, centre(0, row)[1]], text, { ...faint, "text-anchor": "end" }),
    ),
  ];
  const [width, height] = [left + grid[0].length * wide, top + grid.length * CELL];
  return { width: width + MARGIN, height: height + MARGIN, ground: PAPER, parts };
}

/** It is shown as an image, in which a browser runs no script and fetches nothing. */
function drawImage(text) {
  const named = /<svg[^>]*\sxmlns\s*=/.test(text)
    ? text
    : text.replace("<svg", `<svg xmlns="${SVG_NAMESPACE}"`);
  const file = new DOMParser().parseFromString(named, "image/svg+xml");
  const root = file.documentElement;
  if (!(root instanceof SVGSVGElement) || file.querySelector("parsererror")) return null;
  const given = (side) => Number.parseFloat(root.getAttribute(side)) || 400;
  if (!(root.viewBox.baseVal?.width > 0 && root.viewBox.baseVal.height > 0)) {
    root.setAttribute("viewBox", `0 0 ${Math.abs(given("width"))} ${Math.abs(given("height"))}`);
  }
  const shape = root.viewBox.baseVal.height / root.viewBox.baseVal.width || 1;
  const [width, height] = [540, 540 * Math.min(10, Math.max(0.1, shape))];
  for (const side of ["width", "height"]) root.removeAttribute(side);
  const source = new XMLSerializer().serializeToString(root).toWellFormed();
  const href = `data:image/svg+xml,${encodeURIComponent(source)}`;
  const parts = svg("image", { href, x: MARGIN, y: MARGIN, width, height });
  return { width: width + 2 * MARGIN, height: height + 2 * MARGIN, ground: PAPER, parts };
}

function draw({ view, before, viewer }) {
  const [picture, earlier] = [view, before].map(({ all, seats }) => seats[viewer] ?? all);
  const text = picture.text.join("\n");
  const image = picture.svg && drawImage(picture.svg.join(""));
  if (image) return image;
  if (picture.grid) return { ...drawGrid(picture, earlier), text };
  return { text: picture.svg ? `The game's picture is no valid SVG.\n${text}` : text };
}

drawings.picture = { draw };
