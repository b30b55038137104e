// What the agents made of their chances through a game, as a plot.

const { html, svg } = globalThis.arena;

const [WIDTH, HEIGHT] = [440, 84];
const [LEFT, RIGHT, EDGE] = [46, WIDTH - 6, 7];
const STYLES = 6;

/** The least of 1, 2, 5, 10 and so on that holds `value`. */
function roundLimit(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return [1, 2, 5, 10].map((digit) => digit * power).find((limit) => limit >= value);
}

/**
 * The plot for `viewer`, who sees only its own evaluations, or null if there are none. With two
 * seats, up is good for the first. `mark(ply)` moves the cursor, and a click calls `seek(ply)`.
 */
globalThis.arena.plotEvaluations = (game, viewer, seek) => {
  const isDuel = game.names.length === 2;
  const points = (game.evaluations ?? [])
    .map(([index, score, mate]) => ({ ply: index + 1, seat: game.movers[index], score, mate }))
    .filter(({ seat }) => seat !== null && (viewer === null || viewer === seat));
  if (!points.length) return null;
  const sizes = points.filter(({ mate }) => mate === null).map(({ score }) => Math.abs(score));
  const limit = roundLimit(sizes.reduce((most, size) => Math.max(most, size), 0));
  const x = (ply) => LEFT + ((RIGHT - LEFT) * ply) / game.moves.length;
  const y = (share) => (HEIGHT - share * (HEIGHT - 2 * EDGE)) / 2;
  const place = ({ ply, seat, score, mate }) => {
    const share = mate === null ? score / limit : Math.sign(score);
    return `${x(ply).toFixed(1)} ${y(isDuel && seat === 1 ? -share : share).toFixed(1)}`;
  };
  const seats = [...Map.groupBy(points, ({ seat }) => seat)].sort(([one], [other]) => one - other);
  const lines = seats.map(([seat, own]) => [
    svg("path", {
      class: `line s${seat % STYLES}`,
      "data-of": seat,
      d: `M${own.map(place).join("L")}`,
    }),
    svg("path", { class: `mark s${seat % STYLES}`, d: `M${place(own.at(-1))}m-3 0l3-3 3 3-3 3z` }),
  ]);
  const ticks = [1, 0, -1].map((share) => [
    svg("path", { class: share ? "grid" : "rule", d: `M${LEFT} ${y(share)}H${RIGHT}` }),
    svg(
      "text",
      { class: "end faint", x: LEFT - 5, y: y(share) + 4 },
      `${["−", "", "+"][share + 1]}${Math.abs(share) * limit}`,
    ),
  ]);
  const cursor = svg("path", { class: "axis cursor" });
  const side = isDuel ? `good for ${game.shortNames[0]}` : "good for the mover";
  const about = { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" };
  const plot = svg(
    "svg",
    { ...about, "aria-label": `Evaluations by move. Up is ${side}` },
    ticks,
    lines,
    cursor,
  );
  plot.addEventListener("click", ({ clientX, clientY }) => {
    const point = new DOMPoint(clientX, clientY).matrixTransform(plot.getScreenCTM().inverse());
    seek(Math.round(((point.x - LEFT) / (RIGHT - LEFT)) * game.moves.length));
  });
  const key = seats.map(([seat]) =>
    html(
      "span",
      {},
      svg(
        "svg",
        { class: "chart", viewBox: "0 0 22 8", "aria-hidden": true },
        svg("path", { class: `line s${seat % STYLES}`, d: "M0 4H22" }),
      ),
      html("bdi", {}, game.shortNames[seat]),
    ),
  );
  return {
    parts: [html("p", {}, html("span", {}, `Evaluations: up is ${side}`), key), plot],
    mark: (ply) => cursor.setAttribute("d", `M${x(ply).toFixed(1)} 0V${HEIGHT}`),
  };
};
