// Reads the report of answers.yaml as its users would: on a laptop and a phone, by mouse and by keys.

import assert from "node:assert/strict";
import {
  browser,
  carried,
  checkWithAxe,
  drawn,
  faults,
  isOnScreen,
  open,
  page,
  part,
  pressUntil,
  records,
  results,
  SCREENS,
} from "./browser.mjs";

const FILE = `${results}/report.html`;
const counter = async () => Number.parseInt(await part("counter").textContent(), 10);
const hash = () => page.evaluate(() => location.hash);
const seat = () => page.locator('[name="view"]:checked').getAttribute("value");

async function checkTheAnswersComeFirst() {
  await open(FILE);
  assert.ok(await isOnScreen(page.locator(".answers li").first()));
  for (const [event, words] of [
    ["league", /comes first/],
    ["change", /^SPRT passed: new/],
    ["methods", /^long is better than short/],
  ]) {
    await page.locator("nav").getByText(event).click();
    const answer = page.locator(`[data-event="${event}"] .answer`);
    assert.match(await answer.textContent(), words);
    assert.ok(await isOnScreen(answer), event);
  }
}

async function checkEveryFigureCanBeReached({ width }) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  const cells = page.locator("#results table :is(td, th):not(.gauge, details *)");
  assert.ok(await cells.evaluateAll((all) => all.every((cell) => cell.checkVisibility())));
  const row = page.locator("#event-1 .standings tbody tr").first();
  await row.locator("td").last().scrollIntoViewIfNeeded();
  assert.ok(await isOnScreen(row.locator(".agent")));

  const table = page.locator('#event-1 .scrolls:has([aria-label="Win table"])');
  await table.evaluate((box) => {
    box.scrollIntoView({ block: "center" });
    box.scrollLeft = box.scrollWidth;
  });
  const names = table.locator(".margin text");
  assert.ok(await isOnScreen(names.first()));
  const labels = (await names.allTextContents()).map((label) => label.replace(/^\d+\. /, ""));
  assert.equal(new Set(labels).size, 7, `${labels}`);
}

async function checkAnAgentsView() {
  await page.locator("#event-1 summary").getByText("shallow").first().click();
  const view = page.locator(".agent-view:visible");
  await view.getByRole("heading", { name: "shallow" }).waitFor();
  const own = records.filter(
    ({ event, agents }) => event === "league" && agents.includes("shallow"),
  );
  const lost = own.filter(({ winner }) => winner && winner !== "shallow");
  await view.getByText(`${lost.length} lost`).click();
  await page.locator("#finder").getByText("The sample on this page has").waitFor();
  const listed = await page
    .locator("#finder .games a")
    .evaluateAll((all) => all.map((it) => it.hash));
  const expected = (await carried()).filter(({ id }) => lost.some((game) => game.id === id));
  assert.ok(listed.length > 5);
  assert.deepEqual(
    listed,
    expected.map(({ id }) => `#game-${id}`),
  );
}

async function checkSearch() {
  const [box, line] = ["[data-filter]", ".found"].map((it) =>
    page.locator(`#event-1 ${it}`).first(),
  );
  await box.fill("depth: 3");
  assert.deepEqual(await page.locator("#event-1 .standings .agent:visible").allTextContents(), [
    "deep",
  ]);
  assert.equal(await line.textContent(), "1 agent and 6 matches found.");
  await box.fill("shallow deep");
  assert.equal(await line.textContent(), "2 agents and 1 match found.");
  await box.fill("simulations=3");
  assert.match(await line.textContent(), /^No agent/);
  await box.fill("");
  assert.equal(await page.locator("#event-1 .match:visible").count(), 21);
}

/** The address is copied, and opened in a page of its own. */
async function checkTheAddressOpensTheSame(id, ply, viewer) {
  assert.equal(await hash(), `#game-${id}/${ply}/seat-${viewer}`);
  const board = await part("board").innerHTML();
  await open(FILE, await hash());
  assert.deepEqual(
    [await part("id").textContent(), await counter(), await seat()],
    [id, ply, `${viewer}`],
  );
  assert.equal(await part("board").innerHTML(), board);
  for (const shown of [part("board"), page.locator(".controls")])
    assert.ok(await isOnScreen(shown));
}

async function checkViewerByMouse(game) {
  await part("match").selectOption(game.match);
  await part("game").selectOption(game.id);
  await page.locator('.views label:has([value="1"])').click();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  assert.deepEqual([await counter(), await seat()], [1, "1"]);
  await page.getByLabel("Forward one move").click();
  await part("board").click();
  const top = await page.evaluate(() => scrollY);
  await page.keyboard.press("End");
  assert.equal(await counter(), game.moves.length);
  for (const key of ["Home", "PageDown"]) await page.keyboard.press(key);
  assert.equal(await page.evaluate(() => scrollY), top);
  await checkTheAddressOpensTheSame(game.id, 10, 1);
}

async function checkViewerByKeys(game) {
  await open(FILE, `#game-${game.id}`);
  await pressUntil("Tab", '[name="view"]');
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight"])
    await page.keyboard.press(key);
  await checkTheAddressOpensTheSame(game.id, 3, 0);
}

async function checkReasonsStayInTheirBox(game) {
  await open(FILE, `#game-${game.id}`);
  const spoils = await page.locator(".speech").evaluate((box, length) => {
    const next = document.querySelector('[data-key="ArrowRight"]');
    return Array.from({ length }, () => {
      box.scrollTop = 50;
      next.click();
      return box.scrollTop > 0 || box.scrollWidth > box.clientWidth;
    });
  }, game.moves.length);
  assert.ok(game.remarks.some((remark) => remark.length > 200) && !spoils.includes(true));
}

async function checkEvaluations(game) {
  await open(FILE, `#game-${game.id}`);
  const { evaluations } = records.find(({ id }) => id === game.id);
  const lines = await part("evaluations")
    .locator("[data-of]")
    .evaluateAll((all) => all.map((it) => it.getAttribute("d")));
  assert.deepEqual([lines.length, lines.join("").match(/[ML]/g).length], [2, evaluations.length]);
  await part("evaluations").getByRole("img").click();
  assert.ok(Math.abs((await counter()) - game.moves.length / 2) < game.moves.length / 4);
  await page.locator('[name="view"][value="0"]').check();
  assert.equal(await part("evaluations").locator("[data-of]").count(), 1);
}

async function checkWhatIsMissingIsNamed(games) {
  const absent = records.find(({ id }) => !games.some((game) => game.id === id));
  await open(FILE, `#game-${absent.id}/3`);
  assert.match(
    await part("missing").textContent(),
    RegExp(`${absent.id} is not among.*arena serve`),
  );
  assert.ok((await isOnScreen(part("missing"))) && !(await drawn("svg").isVisible()));
  await page.evaluate((id) => location.assign(`#game-${id}/999`), games[0].id);
  await part("missing").getByText("has only").waitFor();
  await page.evaluate(() => location.assign("#agent-1-nobody"));
  await page.getByRole("alert").getByText("no view of that agent").waitFor();
}

async function checkKeysReachAMatch() {
  await open(FILE);
  const stops = await pressUntil("Tab", "#event-1 .match summary");
  assert.ok(stops < 20, `${stops} tab stops`);
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.locator("#event-1 .match[open]").getAttribute("id"), "match-1-3");
  assert.ok((await pressUntil("Tab", "#event-2 .answer a")) < 15);
}

async function checkTheThemeIsKept() {
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await ground();
  await page.getByText("Light / dark").click();
  await open(FILE);
  assert.notEqual(await ground(), light);
  await page.evaluate(() => localStorage.clear());
}

try {
  await open(FILE);
  const games = await carried();
  const cards = games.find(({ drawing }) => drawing === "durak");
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await checkTheAnswersComeFirst();
    await checkEveryFigureCanBeReached(screen);
    await checkSearch();
    await checkAnAgentsView();
    await checkViewerByMouse(cards);
    await checkViewerByKeys(games.find(({ names }) => names.length === 4));
    await checkReasonsStayInTheirBox(cards);
    await checkWhatIsMissingIsNamed(games);
    await checkKeysReachAMatch();
    await checkEvaluations(games.find(({ matchName }) => matchName === "shallow vs deep"));
    await page.evaluate(() => location.assign("#agent-1-deep"));
    await checkWithAxe();
    console.log(`Read at ${screen.width} px, with no serious fault from axe-core`);
  }
  await checkTheThemeIsKept();
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
