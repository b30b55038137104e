// Drives a report page of the built-in games.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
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

/** Steps from the start to the end, and returns what the viewer said at each move. */
function stepThrough(length) {
  return part("slider").evaluate((slider, length) => {
    return Array.from({ length }, () => {
      slider.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
      return document.querySelector('[data-part="status"] b').textContent;
    });
  }, length);
}

const count = (text, pattern) => (text.match(pattern) ?? []).length;

// What the last picture must hold, by the terminal's drawing of the same position.
const PIECES = {
  tictactoe: ['circle[stroke="#c2500f"]', (text) => count(text, /O/g)],
  connect4: ['circle[fill="#d93a2f"]', (text) => count(text, /X/g)],
  go: ['circle[fill="#17181b"]', (text) => count(text, /X(?! is)/g)],
  xiangqi: ['circle[fill="#fff6e0"]', (text) => count(text, /\b[KABNRCP]\b/g)],
  chess: ['path[fill="#fffdf6"]', (text) => count(text, /\b[KQRBNP]\b/g)],
};

async function checkGame(game) {
  const record = records.find(({ id }) => id === game.id);
  await choose(game);
  const start = await part("board").innerHTML();
  assert.deepEqual(await stepThrough(record.moves.length), record.moves);
  assert.notEqual(await part("board").innerHTML(), start);
  assert.ok((await part("outcome").textContent()).startsWith(record.winner ?? "A draw"));
  if (game.drawing in PIECES) {
    const [selector, counted] = PIECES[game.drawing];
    const board = arena("replay", results, game.id, "--move", `${record.moves.length}`).split(
      "\n\n",
    )[2];
    assert.equal(await drawn(selector).count(), counted(board), `${game.drawing}:\n${board}`);
  }

  await part("slider").focus();
  for (const [key, ply] of [
    ["Home", 0],
    ["ArrowRight", 1],
    ["ArrowRight", 2],
    ["ArrowLeft", 1],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await part("counter").textContent(), `${ply} / ${record.moves.length}`);
  }
  await part("slider").fill("0");
  assert.equal(await part("board").innerHTML(), start);
  console.log(`${game.title}: stepped through ${record.moves.length} moves`);
}

async function checkSeatsSeeOnlyTheirOwnCards(game) {
  await choose(game);
  const deal = game.start.split(" ");
  const shown = async (view) => {
    await page.locator(`[name="view"][value="${view}"]`).check();
    const names = await drawn("title").allTextContents();
    return names.map((name) => name.replace(/^10/, "T").replace(/ of (.).*/, "$1")).sort();
  };
  assert.deepEqual(await shown(0), [...deal.slice(0, 6), deal[35]].sort());
  assert.deepEqual(await shown(1), [...deal.slice(6, 12), deal[35]].sort());
  assert.deepEqual(await shown(null), [...deal.slice(0, 12), deal[35]].sort());
}

async function checkExplanationsStayText(games) {
  const game = games.find(({ remarks }) => remarks.some((remark) => remark.includes("</script>")));
  await choose(game);
  await part("moves").getByText("</script>").first().click();
  assert.match(await part("remark").textContent(), /^<\/script><img src=x/);
  assert.equal(await page.locator("img, [onload], [onerror]").count(), 0);
  assert.match(await page.title(), /^<\/title><script>/);
  assert.ok(games.some(({ outcome }) => outcome.includes("forfeited")));
}

async function checkLinksLeadToAGame() {
  await page.locator('#event-1 .chart a[href^="#match"] .cell').first().click({ force: true });
  const link = page.locator('#event-1 .match[open] .watch a[href^="#game-"]').last();
  await link.click();
  const id = (await link.getAttribute("href")).replace("#game-", "");
  await part("id").getByText(id, { exact: true }).waitFor();
}

async function checkSavedChart() {
  await page.emulateMedia({ colorScheme: "dark" });
  const download = page.waitForEvent("download");
  await page.locator("#event-1 [data-save]").first().click();
  const text = readFileSync(await (await download).path(), "utf8");
  const ground = await page.evaluate((text) => {
    const file = new DOMParser().parseFromString(text, "image/svg+xml");
    return (
      file.querySelector("parsererror")?.textContent ??
      file.querySelector("rect").getAttribute("fill")
    );
  }, text);
  assert.equal(ground, "rgb(255, 255, 255)");
  assert.match(text, /<text[^>]*>[^<]*Ratings<.*>The dot is the best estimate/s);
  assert.doesNotMatch(text, /var\(|light-dark/);
}

async function checkNothingHiddenShows() {
  const shown = (nodes) => nodes.filter((node) => node.checkVisibility()).map(({ id }) => id);
  assert.deepEqual(await page.locator("[hidden]").evaluateAll(shown), []);
}

async function checkPhoneNeedsNoSidewaysScrolling() {
  await page.setViewportSize({ width: 360, height: 740 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}

try {
  await open(`${results}/report.html`);
  await checkNothingHiddenShows();
  const games = await carried();
  const ofKind = (kind) => games.find(({ drawing, moves }) => drawing === kind && moves.length > 4);
  for (const kind of ["tictactoe", "connect4", "quarto", "durak", "xiangqi", "go", "chess"]) {
    await checkGame(ofKind(kind));
  }
  await checkSeatsSeeOnlyTheirOwnCards(ofKind("durak"));
  await checkExplanationsStayText(games);
  await checkLinksLeadToAGame();
  await checkSavedChart();
  await checkPhoneNeedsNoSidewaysScrolling();

  writeFileSync(
    `${results}/game.html`,
    arena("replay", results, records.at(-1).id, "--format", "html"),
  );
  await open(`${results}/game.html`);
  await checkGame((await carried())[0]);
  assert.deepEqual(faults, []);
  console.log("No console message and no network request");
} finally {
  await browser.close();
}
