// Write an arena agent in JavaScript, for Node.js 18 or later. Keep this file beside your own.
//
//     const { run } = require("./arena_agent.cjs");
//     run((turn) => turn.legal[Math.floor(Math.random() * turn.legal.length)]);
//
// Math.random is seeded for each game, so runs repeat. Whatever you print goes to the agent's log.

const fs = require("node:fs");
const tty = require("node:tty");

if (!tty.isatty(0)) {
  const log = (text) => write(2, text);
  const stream = new (require("node:stream").Writable)({
    write(chunk, _encoding, done) {
      log(chunk);
      done();
    },
  });
  Object.defineProperty(process, "stdout", { value: stream });
  globalThis.console = new console.Console(stream);
}

function write(descriptor, text) {
  let bytes = Buffer.from(text);
  while (bytes.length > 0) {
    bytes = bytes.subarray(patiently(() => fs.writeSync(descriptor, bytes)));
  }
}

// Node.js makes a pipe non-blocking as soon as anything touches its stream.
function patiently(call) {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

const chunk = Buffer.alloc(1 << 16);
let unread = Buffer.alloc(0);

function receive() {
  while (!unread.includes(10)) {
    const length = patiently(() => fs.readSync(0, chunk));
    if (length === 0) process.exit(0);
    unread = Buffer.concat([unread, chunk.subarray(0, length)]);
  }
  const end = unread.indexOf(10);
  const line = unread.toString("utf8", 0, end);
  unread = unread.subarray(end + 1);
  return JSON.parse(line);
}

function send(message) {
  write(1, `${JSON.stringify(message)}\n`);
}

// A Weyl sequence through MurmurHash3's finaliser.
function seedRandom(seed) {
  let state = seed;
  Math.random = () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** Plays `moves` from here, then `playouts` random games. `seed` deals whatever is hidden. */
function simulate(moves = [], { seed = 0, view, playouts = 0 } = {}) {
  const playoutSeed = playouts > 0 ? Math.floor(Math.random() * 2 ** 32) : undefined;
  send({ type: "simulate", moves: [moves].flat(), seed, view, playouts, playout_seed: playoutSeed });
  const answer = receive();
  if (answer.error) throw new Error(answer.error);
  return { ...answer, score: (seat) => answer.scores?.[seat] ?? 0.5 };
}

/** Why it can't play what `hello` asks for, if anything. */
function refusal(hello, game, settings) {
  if (game !== undefined && game !== hello.game) return `its game is ${game}, not ${hello.game}`;
  const stray = Object.keys(hello.params).find((name) => !(name in settings));
  return stray && `there is no setting \`${stray}\`. Remove it, or add it to \`settings\``;
}

async function serve(choose, params) {
  let explanation = null;
  send({ type: "ready", features: ["explain", "simulator"] });
  for (;;) {
    const message = receive();
    if (message.type === "start") {
      seedRandom(message.seed);
    } else if (message.type === "explain") {
      send({ type: "explanation", text: explanation });
    } else if (message.type === "turn") {
      const turn = { ...message, params, simulate, explanation: null };
      const move = await choose(turn);
      if (typeof move !== "string") {
        throw new TypeError(`choose returned ${move}. Return one of the texts in turn.legal`);
      }
      explanation = turn.explanation;
      send({ move });
    }
  }
}

/**
 * Plays until the arena has no more games.
 *
 * `choose` gets a turn with `seat`, `view`, `moves`, `legal`, `time_ms`, `params` and `simulate`,
 * and returns one of `legal`. With `game`, other games are refused. `settings` holds the default
 * of each of its `params`.
 */
function run(choose, { game, settings = {} } = {}) {
  if (tty.isatty(0)) {
    console.error(`This is an agent for the arena. Try: arena check ${process.argv[1]}`);
    process.exit(1);
  }
  const fail = (reason) => {
    send({ type: "error", reason });
    process.exit(1);
  };
  const hello = receive();
  const reason = refusal(hello, game, settings);
  if (reason) fail(reason);
  seedRandom(0);
  // The rest of the agent's file runs first, so `run` may stand anywhere in it.
  Promise.resolve()
    .then(() => serve(choose, { ...settings, ...hello.params }))
    .catch((error) => {
      console.error(error);
      fail(String(error));
    });
}

module.exports = { run };
