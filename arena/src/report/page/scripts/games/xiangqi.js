// view: board in_check

const { drawings, svg, range, at, label, ring, stroke, eachCell } = globalThis.arena;

const GAP = 54;
const MARGIN = 54;
const INK = "#5a3a16";
const LAST_MOVE = "#1459b8";
const SERIF = '"Kaiti SC", KaiTi, "Noto Serif CJK TC", "Songti TC", serif';

// By FEN letter: Red's character, Black's, the WXF letter and the name.
const PIECES = {
  k: ["帥", "將", "K", "general"],
  a: ["仕", "士", "A", "advisor"],
  b: ["相", "象", "E", "elephant"],
  n: ["傌", "馬", "H", "horse"],
  r: ["俥", "車", "R", "chariot"],
  c: ["炮", "砲", "C", "cannon"],
  p: ["兵", "卒", "P", "soldier"],
};

const point = (column, row) => [MARGIN + column * GAP, MARGIN + row * GAP];

// Red's pieces are light and Black's dark, so the sides differ in more than hue.
function piece(letter, r, latin) {
  const isRed = letter < "a";
  const [red, black, wxf, name] = PIECES[letter.toLowerCase()];
  const [fill, ink] = isRed ? ["#fff6e0", "#b81c12"] : ["#26282d", "#f6ecd4"];
  const font = {
    "font-size": r * 1.15,
    "font-weight": 700,
    "font-family": latin ? undefined : SERIF,
  };
  return [
    svg("title", {}, `${isRed ? "Red" : "Black"} ${name}`),
    svg("circle", { r, fill, stroke: INK, "stroke-width": 1 }),
    ring(r * 0.85, ink, r / 20),
    label([0, 0], latin ? wxf : isRed ? red : black, { fill: ink, ...font }),
  ];
}

/** The corner ticks where cannons and soldiers start. */
function startMark([column, row]) {
  const sides = [-1, 1].filter((side) => column + side >= 0 && column + side <= 8);
  const ticks = sides.flatMap((x) => [-1, 1].map((y) => `M${4 * x} ${12 * y}V${4 * y}H${12 * x}`));
  return at(point(column, row), stroke(ticks.join(""), INK, 1));
}

function emptyBoard(latin) {
  const join = (from, to) => `M${point(...from)}L${point(...to)}`;
  const ranks = range(10).map((row) => join([0, row], [8, row]));
  const files = range(9).map((file) => join([file, 0], [file, 4]) + join([file, 5], [file, 9]));
  const palaces = [0, 7].map((top) => join([3, top], [5, top + 2]) + join([5, top], [3, top + 2]));
  const soldiers = [3, 6].flatMap((row) => range(5).map((index) => [2 * index, row]));
  const [x, y] = point(0, 4);
  const river = { fill: INK, "font-size": 26, "font-family": SERIF };
  return [
    svg("rect", { x, y, width: 8 * GAP, height: GAP, fill: "#d3dfcf" }),
    stroke([...ranks, ...files, ...palaces].join(""), INK, 1.2),
    stroke(`M${point(0, 0)}L${point(8, 0)} ${point(8, 9)} ${point(0, 9)}Z`, INK, 2.5),
    [[1, 2], [7, 2], [1, 7], [7, 7], ...soldiers].map(startMark),
    label(point(2, 4.5), latin ? "Chu River" : "楚　河", river),
    label(point(6, 4.5), latin ? "Han Border" : "漢　界", river),
  ];
}

function draw({ view, move, mover, viewer, variant }) {
  const place = (column, row) => (viewer === 1 ? point(8 - column, 9 - row) : point(column, row));
  const square = (text) => place(text.charCodeAt(0) - "a".charCodeAt(0), 9 - Number(text[1]));
  const ink = { fill: INK, "font-size": 14 };
  const coordinates = [
    range(9).map((file) =>
      label([place(file, 0)[0], 2 * MARGIN + 9 * GAP - 14], "abcdefghi"[file], ink),
    ),
    range(10).map((row) => label([14, place(0, row)[1]], 9 - row, ink)),
  ];
  const checked = view.in_check && move && "kK"[mover];
  const pieces = eachCell(
    view.board,
    (letter, column, row) =>
      letter !== "." &&
      at(
        place(column, row),
        piece(letter, 24, variant),
        letter === checked && ring(28, "#d0160a", 4),
      ),
  );
  const [from, to] = move ? [square(move), square(move.slice(2))] : [];
  const trail = move && [
    stroke(`M${from}L${to}`, LAST_MOVE, 3),
    at(from, svg("circle", { r: 7, fill: LAST_MOVE })),
    at(to, ring(26.5, LAST_MOVE, 4)),
  ];
  const check = checked && label([MARGIN + 4 * GAP, 12], "Check", { ...ink, "font-weight": 700 });
  const parts = [emptyBoard(variant), coordinates, trail, pieces, check];
  return { width: 2 * MARGIN + 8 * GAP, height: 2 * MARGIN + 9 * GAP, ground: "#efd7a3", parts };
}

drawings.xiangqi = { draw, token: (seat) => piece("Kk"[seat], 11), variant: "Latin letters" };
