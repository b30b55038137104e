// view: trump_card stock_size table phase
// seats: hand hand_shown attacking

const { drawings, svg, range, at, label } = globalThis.arena;

const [WIDTH, HEIGHT] = [600, 530];
const CARD = { width: 60, height: 86 };
const INK = { fill: "#eaf4ec" };
const RANKS = "6789TJQKA";

// Suits are drawn, because phones turn their characters into emoji.
const lobe = (x, y) => `M${x - 4.5} ${y}a4.5 4.5 0 1 1 9 0a4.5 4.5 0 1 1-9 0`;
const SUITS = {
  c: {
    name: "clubs",
    fill: "#1b1d22",
    d: `${lobe(0, -5.5)}${lobe(-5, 2)}${lobe(5, 2)}M0-3L3 10H-3Z`,
  },
  d: { name: "diamonds", fill: "#c8231a", d: "M0-10L8 0L0 10L-8 0Z" },
  h: { name: "hearts", fill: "#c8231a", d: "M0 9C-14-1-10-9-5-9Q-1-9 0-5Q1-9 5-9C10-9 14-1 0 9Z" },
  s: {
    name: "spades",
    fill: "#1b1d22",
    d: "M0-10C14 0 10 6 5 6Q3 6 1 4L3 10H-3L-1 4Q-3 6-5 6C-10 6-14 0 0-10Z",
  },
};

const rankText = (card) => (card[0] === "T" ? "10" : card[0]);
const pip = (suit, place, scale) =>
  at(
    place,
    svg("path", { d: SUITS[suit].d, fill: SUITS[suit].fill, transform: `scale(${scale})` }),
  );
const blank = (fill) => svg("rect", { ...CARD, rx: 6, fill, stroke: "#2b2f36" });

function face(card, isLast) {
  const { fill, name } = SUITS[card[1]];
  return [
    svg("title", {}, `${rankText(card)} of ${name}`),
    isLast && svg("rect", { x: -4, y: -4, width: 68, height: 94, rx: 9, fill: "#ffd75e" }),
    blank("#fffdf8"),
    label([11, 13], rankText(card), {
      fill,
      "font-size": 17,
      "font-weight": 700,
      "letter-spacing": -1.5,
    }),
    pip(card[1], [11, 31], 0.65),
    pip(card[1], [36, 58], 1.6),
  ];
}

const back = () => [
  blank("#fffdf8"),
  svg("rect", { x: 4, y: 4, width: 52, height: 78, rx: 3, fill: "#274b8f" }),
  svg("path", {
    d: "M30 14L50 43L30 72L10 43ZM30 30L39 43L30 56L21 43Z",
    fill: "none",
    stroke: "#a9bfe8",
  }),
];

/** A hand with its trumps last. Cards that the viewer has not seen lie face down. */
function hand({ hand: cards, hand_shown: shown }, isOpen, trump, y) {
  const order = (card) =>
    10 * (card[1] === trump ? 4 : "cdhs".indexOf(card[1])) + RANKS.indexOf(card[0]);
  const visible = [...(isOpen ? cards : shown)].sort((one, other) => order(one) - order(other));
  const step = Math.min(CARD.width + 5, (WIDTH - 30 - CARD.width) / (cards.length - 1));
  const left = (WIDTH - CARD.width - step * (cards.length - 1)) / 2;
  const drawn = [
    ...range(cards.length - visible.length).map(back),
    ...visible.map((card) => face(card)),
  ];
  return drawn.map((card, index) => at([left + step * index, y], card));
}

function stock({ stock_size: size, trump_card: trump }) {
  const emptyPlace = [
    svg("rect", { ...CARD, rx: 6, fill: "#b9d3c1" }),
    pip(trump[1], [30, 43], 1.8),
  ];
  return [
    size ? face(trump) : emptyPlace,
    size > 1 && at([26, 0], back()),
    label([30, 102], `Stock ${size}`, INK),
    label([0, -16], `Trumps: ${SUITS[trump[1]].name}`, { ...INK, "text-anchor": "start" }),
  ];
}

function discards(view) {
  const held = view.seats.flatMap((seat) => seat.hand).length;
  const onTable = view.table.flatMap(Object.values).filter(Boolean).length;
  const count = 36 - held - onTable - view.stock_size;
  const outline = svg("rect", {
    ...CARD,
    rx: 6,
    fill: "none",
    stroke: "#7fb094",
    "stroke-dasharray": "4 4",
  });
  return [count ? back() : outline, label([30, 102], `Out ${count}`, INK)];
}

function table(pairs, move) {
  const step = Math.min(84, 308 / (pairs.length - 1));
  return pairs.map(({ attack, defence }, index) =>
    at(
      [324 - 36 - (step * (pairs.length - 1)) / 2 + step * index, 176],
      face(attack, attack === move),
      defence && at([10, 42], face(defence, defence === move)),
    ),
  );
}

/** The stock from its top, which neither seat knows. */
function stockOrder(deal, size) {
  const chip = (card) => [
    svg("rect", { width: 22, height: 34, rx: 3, fill: "#dfe9e0" }),
    label([11, 10], rankText(card), {
      fill: SUITS[card[1]].fill,
      "font-size": 13,
      "font-weight": 700,
    }),
    pip(card[1], [11, 25], 0.55),
  ];
  const cards = deal.split(/[\s,]+/).slice(36 - size);
  const caption = label([14, 336], "The stock, from its top", { ...INK, "text-anchor": "start" });
  return [size && caption, cards.map((card, index) => at([13 + 24 * index, 349], chip(card)))];
}

function role(view, seat) {
  if (view.phase === "over") return view.seats[seat].hand.length ? "is the durak" : "is out";
  if (view.seats[seat].attacking) return "attacks";
  return view.phase === "pile-on" ? "takes" : "defends";
}

function draw({ view, move, viewer, game }) {
  const near = viewer ?? 0;
  const side = (seat, handY, captionY) => [
    hand(view.seats[seat], viewer !== 1 - seat, view.trump_card[1], handY),
    label([WIDTH / 2, captionY], `${game.shortNames[seat]} ${role(view, seat)}`, {
      ...INK,
      "font-size": 16,
    }),
  ];
  const parts = [
    side(1 - near, 40, 20),
    side(near, HEIGHT - 40 - CARD.height, HEIGHT - 20),
    at([14, 192], stock(view)),
    at([WIDTH - 74, 192], discards(view)),
    table(view.table, move),
    viewer === null && stockOrder(game.start, view.stock_size),
  ];
  return { width: WIDTH, height: HEIGHT, ground: "#22603f", parts };
}

drawings.durak = { draw };
