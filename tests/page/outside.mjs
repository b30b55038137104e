// Drives the report page of outside.yaml.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import {
  arena,
  browser,
  carried,
  choose,
  drawn,
  faults,
  open,
  page,
  part,
  records,
  results,
} from "./browser.mjs";

const recordOf = (game) => records.find(({ id }) => id === game.id);
const goTo = (ply) => part("slider").fill(`${ply}`);
const viewAs = (seat) => page.locator(`[name="view"][value="${seat}"]`).check();
const movesOf = ({ moves, movers }, isWanted) => moves.filter((_, at) => isWanted(movers[at]));

/** The board's text, with that of an image. */
const shown = () =>
  part("board").evaluate((board) => {
    const image = board.querySelector("image")?.getAttribute("href") ?? "";
    const texts = [...board.querySelectorAll("text, pre, p")].map((node) => node.textContent);
    return [...texts, ...(decodeURIComponent(image).match(/>[^<]+</g) ?? [])].join(" ");
  });

async function checkEnding(game) {
  const { agents, returns } = recordOf(game);
  await choose(game);
  assert.deepEqual(await page.locator("[data-seat] bdi").allTextContents(), agents);
  assert.equal(await part("returns").textContent(), "");
  await goTo(game.moves.length);
  assert.deepEqual(await part("returns").locator("b").allTextContents(), returns.map(String));
}

async function checkDiscs(game) {
  await choose(game);
  for (const ply of [0, 1, 30, game.moves.length]) {
    await goTo(ply);
    const told = arena("replay", results, game.id, "--move", `${ply}`).match(
      /Black (\d+), White (\d+)/,
    );
    const discs = ["black", "white"].map((colour) => drawn(`circle[fill="${colour}"]`).count());
    assert.deepEqual(await Promise.all(discs), told.slice(1).map(Number));
  }
}

/** Each card is played once, so a seat's moves are its hand. */
async function checkSeatsSeeOnlyTheirOwn(game, face) {
  const record = recordOf(game);
  const cards = movesOf(record, (mover) => mover !== null);
  await choose(game);
  for (const seat of [...record.agents.keys(), null]) {
    await viewAs(seat);
    const own = seat === null ? cards : movesOf(record, (mover) => mover === seat);
    const parts = [await shown(), await part("chance").textContent()].join(" ");
    assert.deepEqual(
      cards.filter((card) => parts.includes(face(card))),
      own,
    );
    const listed = await part("moves").locator("b").allTextContents();
    assert.equal(listed.filter((move) => move !== "(hidden)").length, own.length);
  }
}

async function checkMovesAtOnce(game) {
  await choose(game);
  const start = await shown();
  await goTo(7);
  assert.equal(await shown(), start);
  await goTo(8);
  assert.notEqual(await shown(), start);
  assert.match(
    await part("status").textContent(),
    /^At once: (\w+ \(seat \d\) played Card \d+(, |$)){8}/,
  );
  assert.match(await part("chance").textContent(), /^Chance: die\d$/);
}

/** The page's differences between positions add up to what the terminal shows. */
async function checkImage(game) {
  await choose(game);
  for (const ply of [0, 1, 6, 11]) {
    await goTo(ply);
    const left = movesOf(recordOf(game), (mover) => mover !== null).slice(ply);
    assert.deepEqual(
      (await shown()).match(/\d+/g).sort(),
      left.map((card) => card.slice(1)).sort(),
    );
  }
  await drawn("image").evaluate((image) => image.decode());
}

async function checkMischiefStaysInert(ofEvent) {
  for (const event of ["active-svg", "active-grid", "broken-svg"]) {
    await choose(ofEvent(event));
    await goTo(1);
    assert.match(await part("status").textContent(), /played =1\+1<\/script><img/);
    if (event === "active-svg") await drawn("image").evaluate((image) => image.decode());
    assert.equal(
      await page.locator("img, svg script, svg a[href^=j], [onload], [onerror]").count(),
      0,
    );
  }
  assert.match(await shown(), /no valid SVG/);
}

try {
  await open(`${results}/report.html`);
  const games = await carried();
  const ofEvent = (name) => games.find((game) => recordOf(game).event === name);
  const events = [...new Set(records.map(({ event }) => event))];
  for (const event of events) await checkEnding(ofEvent(event));
  await checkDiscs(ofEvent("othello"));
  const suits = { c: "♣", d: "♦", s: "♠", h: "♥" };
  await checkSeatsSeeOnlyTheirOwn(ofEvent("hearts"), ([rank, suit]) => rank + suits[suit]);
  for (const event of ["views", "svg"]) {
    await checkSeatsSeeOnlyTheirOwn(ofEvent(event), (card) => card.slice(1));
  }
  await checkMovesAtOnce(ofEvent("at-once"));
  await checkImage(ofEvent("svg"));
  await checkMischiefStaysInert(ofEvent);

  await page.evaluate((id) => location.assign(`#game-${id}/12`), ofEvent("huge").id);
  await drawn(".gap").getByText("no room for the positions").waitFor();

  await page.setViewportSize({ width: 390, height: 800 });
  for (const event of events) {
    await choose(ofEvent(event));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, event);
  }

  // As someone who has not run these games.
  process.env.XDG_STATE_HOME = `${results}/no-state`;
  const { id } = ofEvent("hearts");
  writeFileSync(`${results}/game.html`, arena("replay", results, id, "--format", "html"));
  await open(`${results}/game.html`);
  assert.match(await shown(), /you have not run here/);
  await checkEnding(ofEvent("hearts"));
  assert.deepEqual(faults, []);
  console.log(`${events.length} games from outside, with no console message and no request`);
} finally {
  await browser.close();
}
