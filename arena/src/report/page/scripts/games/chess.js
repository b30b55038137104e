// view: board in_check
const { drawings, svg, range, at, label, eachCell } = globalThis.arena;

const CELL = 60;
const MARGIN = 24;
const SHADES = ["#efdcb9", "#b48a63"];
const LAST_MOVE = "#1459b8";

const FOOT = "M-16 22V18Q-16 15 -12 15H12Q16 15 16 18V22Z";

// By FEN letter: the name, the outline and the lines within it. Fonts' chessmen differ too much.
const PIECES = {
  p: ["pawn", "M-10 15Q-4 8 -4 -1H-8V-4H-4A7.5 7.5 0 1 1 4 -4H8V-1H4Q4 8 10 15Z", ""],
  n: [
    "knight",
    "M-10 15Q-9 6 0 -2Q-5 -2 -11 3Q-17 3 -17 -3L-8 -15L-7 -22L-1 -17Q16 -15 13 15Z",
    "M-8 -10L-7 -11",
  ],
  b: [
    "bishop",
    "M-8 15L-6 7Q-17 -4 -2 -17A3.2 3.2 0 1 1 2 -17Q17 -4 6 7L8 15Z",
    "M-6 7H6M5 -10L0 -3",
  ],
  r: ["rook", "M-11 15L-9 -7L-14 -11V-20H-8V-15H-3V-20H3V-15H8V-20H14V-11L9 -7L11 15Z", "M-9 -7H9"],
  q: [
    "queen",
    "M-11 15L-21 -13L-11 -2L-11 -19L-4 -4L0 -23L4 -4L11 -19L11 -2L21 -13L11 15Z",
    "M-13 8H13",
  ],
  k: [
    "king",
    "M-11 15C-26 -4 -12 -14 -2 -8V-15H-6V-19H-2V-24H2V-19H6V-15H2V-8C12 -14 26 -4 11 15Z",
    "M0 -7V8M-14 8H14",
  ],
};

function piece(letter, scale = 1) {
  const isWhite = letter < "a";
  const [name, outline, lines] = PIECES[letter.toLowerCase()];
  const [fill, ink] = isWhite ? ["#fffdf6", "#1c1c1e"] : ["#2b2d33", "#e6e0d2"];
  const pen = { "stroke-width": 1.6, "stroke-linejoin": "round", "stroke-linecap": "round" };
  return svg(
    "g",
    { transform: `scale(${scale})`, ...pen },
    svg("title", {}, `${isWhite ? "White" : "Black"} ${name}`),
    svg("path", { d: outline + FOOT, fill, stroke: "#1c1c1e" }),
    lines && svg("path", { d: lines, fill: "none", stroke: ink }),
  );
}

const tile = (attributes) =>
  svg("rect", { x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL, ...attributes });

function draw({ view, before, move, mover, viewer }) {
  const place = (...cell) => cell.map((n) => MARGIN + ((viewer === 1 ? 7 - n : n) + 0.5) * CELL);
  const checked = view.in_check && move && "kK"[mover];
  const squares = eachCell(view.board, (letter, column, row) =>
    at(
      place(column, row),
      tile({ fill: SHADES[(column + row) % 2] }),
      // What changed also shows the rook that castled, and the pawn that was taken in passing.
      letter !== before.board[row][column] && tile({ fill: LAST_MOVE, opacity: 0.35 }),
      letter === checked && svg("circle", { r: 28, fill: "#d0160a", opacity: 0.7 }),
      letter !== "." && piece(letter),
    ),
  );
  const ink = { fill: "#f6ecd4", "font-size": 14 };
  const side = 2 * MARGIN + 8 * CELL;
  const coordinates = range(8).map((index) => [
    label([place(index, 0)[0], side - MARGIN / 2], "abcdefgh"[index], ink),
    label([MARGIN / 2, place(0, index)[1]], 8 - index, ink),
  ]);
  const check = checked && label([side / 2, MARGIN / 2], "Check", { ...ink, "font-weight": 700 });
  return { width: side, height: side, ground: "#4a3524", parts: [squares, coordinates, check] };
}

drawings.chess = { draw, token: (seat) => piece("Kk"[seat], 0.5) };
