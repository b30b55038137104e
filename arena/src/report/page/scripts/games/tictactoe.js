// view: board

const { drawings, svg, at, label, ring, stroke, cross, eachCell, winningLines } = globalThis.arena;

const CELL = 130;
const MARGIN = 25;
const SIDE = 3 * CELL + 2 * MARGIN;

const centre = (column, row) => [column, row].map((index) => MARGIN + (index + 0.5) * CELL);

function mark(symbol, reach) {
  return symbol === "x"
    ? cross(reach, "#1f5fa8", reach / 3)
    : ring(reach * 1.1, "#c2500f", reach / 3);
}

function draw({ view, move }) {
  const rows = view.board.match(/.../g);
  const grid = [1, 2].map((line) => {
    const offset = MARGIN + line * CELL;
    return stroke(`M${offset} ${MARGIN}v${3 * CELL}M${MARGIN} ${offset}h${3 * CELL}`, "#4a4f57", 5);
  });
  const cells = eachCell(rows, (symbol, column, row) => {
    const name = String(3 * row + column + 1);
    return at(
      centre(column, row),
      name === move &&
        svg("rect", { x: -56, y: -56, width: 112, height: 112, rx: 12, fill: "#f3e3ac" }),
      label([-46, -45], name, { fill: "#6b7078" }),
      symbol !== "." && mark(symbol, 32),
    );
  });
  const wins = winningLines(rows, 3).map((line) =>
    stroke(`M${centre(...line[0])}L${centre(...line[2])}`, "#22262c", 7),
  );
  return { width: SIDE, height: SIDE, ground: "#faf7ef", parts: [grid, cells, wins] };
}

drawings.tictactoe = { draw, token: (seat) => mark("xo"[seat], 7) };
