// A game with no drawing of its own is shown as the terminal shows it.

const { drawings, svg } = globalThis.arena;

const [COLUMN, LINE] = [9.7, 20];

function draw({ view, viewer }) {
  const lines = view.text[viewer ?? 2].trimEnd().split("\n");
  const font = { "font-family": "monospace", "font-size": 16, fill: "#22262c" };
  // No-break spaces keep the columns in line, in a saved picture too.
  const parts = lines.map((line, row) =>
    svg("text", { x: LINE, y: (row + 1.7) * LINE, ...font }, line.replaceAll(" ", "\u00a0")),
  );
  const width = Math.max(36, ...lines.map((line) => line.length)) * COLUMN + 2 * LINE;
  return { width, height: (lines.length + 2) * LINE, ground: "#faf7ef", parts };
}

drawings.text = { draw };
