// view: size squares board in_hand pool

const { drawings, svg, range, at, label, ring, straightLines } = globalThis.arena;

const [WIDTH, HEIGHT] = [560, 530];
const BOARD = { left: 34, top: 20, side: 392 };
const INK = { fill: "#f2f5f4" };
const GOLD = "#ffd75e";
const ATTRIBUTES = [
  ["black", "white"],
  ["short", "tall"],
  ["solid", "hollow"],
  ["square", "round"],
];

const describe = (bits) => [...bits].map((bit, index) => ATTRIBUTES[index][bit]);

/** A piece seen from a little above, with the middle of its base at the origin. */
function piece(bits, scale) {
  const [white, tall, hollow, round] = [...bits].map(Number);
  const [top, lit, shaded, edge] = white
    ? ["#fff8e6", "#f0deb4", "#d9c08b", "#5d4a22"]
    : ["#6b4a35", "#432b1d", "#2d1c12", "#0e0805"];
  const height = tall ? 50 : 20;
  const faces = round
    ? [
        svg("path", { d: `M-21 ${-height}V0A21 11 0 0 0 21 0V${-height}Z`, fill: lit }),
        svg("ellipse", { cy: -height, rx: 21, ry: 11, fill: top }),
      ]
    : [
        svg("path", { d: `M-25 0L0 13v${-height}L-25 ${-height}Z`, fill: lit }),
        svg("path", { d: `M25 0L0 13v${-height}L25 ${-height}Z`, fill: shaded }),
        svg("path", { d: `M-25 ${-height}l25 13 25-13-25-13Z`, fill: top }),
      ];
  const hole = { cy: -height, rx: 10, ry: 5.5, fill: "#0e0805", stroke: white ? edge : "#c9a983" };
  return svg(
    "g",
    { transform: `scale(${scale})`, stroke: edge, "stroke-width": 1.2, "stroke-linejoin": "round" },
    svg("title", {}, `${bits}: ${describe(bits).join(", ")}`),
    faces,
    hollow && svg("ellipse", hole),
  );
}

const cellName = ([column, row]) => `${"abcd"[column]}${row + 1}`;

/** The cells of every finished line, and the attributes that they share. */
function quartos({ size, squares, board }) {
  const block = (corner) =>
    range(4).map((n) => [(corner % 3) + (n % 2), Math.floor(corner / 3) + (n >> 1)]);
  const lines = [
    ...straightLines(size, size, size),
    ...(squares && size === 4 ? range(9).map(block) : []),
  ];
  return lines.flatMap((line) => {
    const cells = line.map(cellName);
    if (!cells.every((cell) => board[cell])) return [];
    const [first, ...rest] = cells.map((cell) => describe(board[cell]));
    const shared = first.filter((attribute) => rest.every((other) => other.includes(attribute)));
    return shared.length ? [{ cells, shared }] : [];
  });
}

function boardWithPieces(view, move, wins) {
  const gap = BOARD.side / view.size;
  const scale = gap / 98;
  const x = (column) => BOARD.left + (column + 0.5) * gap;
  const y = (row) => BOARD.top + BOARD.side - (row + 0.5) * gap;
  const lines = range(view.size);
  const cell = (column, row) => {
    const name = cellName([column, row]);
    const won = wins.some((win) => win.cells.includes(name));
    return at(
      [x(column), y(row)],
      svg("circle", { r: 44 * scale, fill: won ? "#d9b545" : "#86a3a0" }),
      (won || name === move) && ring(44 * scale, name === move ? "#fff" : GOLD, 4),
      view.board[name] && at([0, 21 * scale], piece(view.board[name], scale)),
    );
  };
  return [
    lines.map((line) => [
      label([x(line), BOARD.top + BOARD.side + 10], "abcd"[line], INK),
      label([18, y(line)], line + 1, INK),
    ]),
    lines.map((row) => lines.map((column) => cell(column, row))),
  ];
}

function sidePanel(inHand, wins) {
  const words = (list, top) => list.map((word, index) => label([0, top + 19 * index], word, INK));
  const heading = (text) => label([0, 0], text, { ...INK, "font-weight": 700, "font-size": 16 });
  if (wins.length) {
    const shared = new Set(wins.flatMap((win) => win.shared));
    return [
      heading("Quarto!"),
      words(
        [...shared].map((word) => `all ${word}`),
        28,
      ),
    ];
  }
  return [
    heading("To place"),
    svg("rect", { x: -46, y: 18, width: 92, height: 104, rx: 12, fill: "#86a3a0" }),
    inHand && [at([0, 96], piece(inHand, 1.1)), words([inHand, ...describe(inHand)], 142)],
  ];
}

function draw({ view, move }) {
  const wins = quartos(view);
  const pool = view.pool.map((bits) =>
    at([29 + 33.5 * Number.parseInt(bits, 2), 498], piece(bits, 0.6)),
  );
  const parts = [
    boardWithPieces(view, move, wins),
    at([494, 130], sidePanel(view.in_hand, wins)),
    svg("rect", { x: 8, y: 446, width: WIDTH - 16, height: 74, rx: 10, fill: "#86a3a0" }),
    pool,
  ];
  return { width: WIDTH, height: HEIGHT, ground: "#3b5654", parts };
}

drawings.quarto = { draw };
