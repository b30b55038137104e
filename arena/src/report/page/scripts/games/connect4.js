// view: board

const { drawings, svg, range, at, label, ring, stroke, cross, eachCell, winningLines } =
  globalThis.arena;

const CELL = 72;
const MARGIN = 16;

const centre = (column, row) => [column, row].map((index) => MARGIN + (index + 0.5) * CELL);

// The discs carry their letter's shape as well as a colour.
function disc(symbol, r) {
  if (symbol === ".") return svg("circle", { r, fill: "#eef2f8" });
  return symbol === "x"
    ? [svg("circle", { r, fill: "#d93a2f" }), cross(r / 3, "#7d150e", r / 7)]
    : [svg("circle", { r, fill: "#f7cd3c" }), ring(r * 0.42, "#96700a", r / 7)];
}

function draw({ view, before }) {
  const rows = view.board;
  const discs = eachCell(rows, (symbol, column, row) => {
    const isNew = symbol !== before.board[row][column];
    return at(centre(column, row), disc(symbol, 29), isNew && ring(32, "#fff", 4));
  });
  const numbers = range(7).map((column) =>
    label([centre(column, 0)[0], MARGIN + 6 * CELL + 14], column + 1, {
      fill: "#fff",
      "font-size": 17,
    }),
  );
  const wins = winningLines(rows, 4).map((line) =>
    stroke(`M${centre(...line[0])}L${centre(...line[3])}`, "#fff", 7),
  );
  const [width, height] = [7 * CELL + 2 * MARGIN, 6 * CELL + 2 * MARGIN + 18];
  return { width, height, ground: "#1e4f9e", parts: [discs, numbers, wins] };
}

drawings.connect4 = { draw, token: (seat) => disc("xo"[seat], 11) };
