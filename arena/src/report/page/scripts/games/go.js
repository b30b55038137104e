// view: board

const { drawings, svg, range, at, label, ring, stroke, cross, eachCell } = globalThis.arena;

const SIDE = 540;
const BORDER = 24;
const COLUMNS = "ABCDEFGHJKLMNOPQRST";
const INK = "#3d2c12";

function stone(symbol, r) {
  const [fill, shine] = symbol === "x" ? ["#17181b", "#4a4d54"] : ["#f1efe8", "#fff"];
  return [
    svg("circle", { r, fill, stroke: "#17181b", "stroke-width": 0.8 }),
    svg("circle", { r: r * 0.3, cx: -r * 0.35, cy: -r * 0.38, fill: shine, opacity: 0.55 }),
  ];
}

function starPoints(size) {
  const edge = size < 12 ? 2 : 3;
  const corners = size < 8 ? [] : [edge, size - 1 - edge];
  const middle = size % 2 ? [(size - 1) / 2] : [];
  const grid = (lines) => lines.flatMap((x) => lines.map((y) => [x, y]));
  return size > 14 ? grid([...corners, ...middle]) : [...grid(corners), ...grid(middle)];
}

function emptyBoard(size, offset) {
  const [near, far] = [offset(0), offset(size - 1)];
  const ink = { fill: INK, "font-size": size > 13 ? 12 : 14 };
  const lines = range(size).map((line) => [
    stroke(`M${offset(line)} ${near}V${far}M${near} ${offset(line)}H${far}`, INK, 1),
    [14, SIDE - 14].map((edge) => [
      label([offset(line), edge], COLUMNS[line], ink),
      label([edge, offset(line)], size - line, ink),
    ]),
  ]);
  const stars = starPoints(size).map((star) =>
    at(star.map(offset), svg("circle", { r: 3.2, fill: INK })),
  );
  return [lines, stroke(`M${near} ${near}H${far}V${far}H${near}Z`, INK, 2), stars];
}

function draw({ view, before, move }) {
  const size = view.board.length;
  const gap = (SIDE - 2 * BORDER) / size;
  const offset = (index) => BORDER + (index + 0.5) * gap;
  const stones = eachCell(view.board, (symbol, column, row) => {
    const point = [offset(column), offset(row)];
    if (symbol === ".") {
      return before.board[row][column] !== "." && at(point, cross(gap / 6, "#a3210f", 3));
    }
    const isLast = move?.toUpperCase() === `${COLUMNS[column]}${size - row}`;
    const lastMark = isLast && ring(gap / 4.2, symbol === "x" ? "#fff" : "#17181b", 2.5);
    return at(point, stone(symbol, gap * 0.475), lastMark);
  });
  return {
    width: SIDE,
    height: SIDE,
    ground: "#e2b96f",
    parts: [emptyBoard(size, offset), stones],
  };
}

drawings.go = { draw, token: (seat) => stone("xo"[seat], 10) };
