// Drives `arena serve` on the results of league.yaml, and `arena run --watch` through a kill.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import {
  arena,
  browser,
  checkWithAxe,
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

const programs = [];

/** Starts the arena, and gives the address that it prints first. */
async function start(stream, ...words) {
  const stdio = [
    "ignore",
    ...["stdout", "stderr"].map((it) => (it === stream ? "pipe" : "ignore")),
  ];
  const program = spawn(process.env.ARENA, words, { stdio });
  programs.push(program);
  const [line] = await once(program[stream], "data");
  return { program, address: /http:\S+/.exec(line)[0] };
}

async function kill({ program }) {
  program.kill("SIGKILL");
  await once(program, "exit");
}

/** The last game that the agent in the middle of the field lost to `winner`. */
function lossTo(winner) {
  const agent = "mcts(simulations=20)";
  const game = records.findLast((it) => it.agents.includes(agent) && it.winner === winner);
  return { agent, winner, id: game.id };
}

async function checkShown(id) {
  await part("id").getByText(id, { exact: true }).waitFor();
  const { moves } = records.find((game) => game.id === id);
  assert.deepEqual(await part("moves").locator("b").allTextContents(), moves);
}

const anchor = (agent) =>
  `#agent-1-${agent.replace(/[()=]/g, (it) => `%${it.charCodeAt(0).toString(16).toUpperCase()}`)}`;

async function checkALossInThreeClicks(address, { agent, winner, id }) {
  await open(address);
  await page.locator(`.standings [href="${anchor(agent)}"]`).click();
  await page
    .locator(`.agent-view.shown tr:has([href="${anchor(winner)}"]) [href$="=loss"]`)
    .click();
  await page.locator(`#finder [href="#game-${id}"]`).click();
  await checkShown(id);
}

async function checkALossByKeys(address, { agent, winner, id }) {
  await open(address);
  await pressUntil("Tab", ".standings .agent");
  await pressUntil("ArrowDown", `.standings [href="${anchor(agent)}"]`);
  await page.keyboard.press("Enter");
  await page.locator(".agent-view.shown:focus").waitFor();
  await pressUntil("Tab", ".agent-view.shown th .agent");
  await pressUntil("ArrowDown", `.agent-view.shown th [href="${anchor(winner)}"]`);
  await pressUntil("ArrowRight", '.agent-view.shown [href$="=loss"]');
  await page.keyboard.press("Enter");
  await page.locator("#finder .games a:focus").waitFor();
  await pressUntil("ArrowDown", `#finder [href="#game-${id}"]`);
  await page.keyboard.press("Enter");
  await checkShown(id);

  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await open(address, new URL(await page.evaluate(() => location.href)).hash);
  await checkShown(id);
  assert.match(await part("counter").textContent(), /^2 /);
}

async function checkAllLossesAreListed(agent) {
  await page.locator('#finder [name="agent"]').selectOption(agent);
  await page.locator('#finder [name="against"]').selectOption("");
  await page.locator('#finder [name="result"]').selectOption("loss");
  const lost = records.filter(
    ({ agents, winner }) => agents.includes(agent) && winner && winner !== agent,
  );
  // A page of the list may be longer if the server has answered in parts.
  const line = page.locator("#finder .found", { hasText: /games\.$/ });
  while ((await line.textContent()).startsWith("The first")) {
    await page.getByText("More games").click();
  }
  await page.locator("#finder").getByText(`${lost.length} games.`).waitFor();
  const listed = await page
    .locator("#finder .games a")
    .evaluateAll((all) => all.map((it) => it.hash));
  assert.deepEqual(
    listed,
    lost.map(({ id }) => `#game-${id}`),
  );
}

async function checkLeague() {
  const { address } = await start("stdout", "serve", results, "--port", "0");
  await page.setViewportSize(SCREENS[1]);
  await checkALossInThreeClicks(address, lossTo("mcts(simulations=5)"));
  await page.setViewportSize(SCREENS[0]);
  await checkALossByKeys(address, lossTo("mcts(simulations=39)"));
  await checkAllLossesAreListed("mcts(simulations=1)");
  assert.deepEqual(faults, []);
  console.log("A loss among 40 agents is three clicks away");
}

const RUN = `
seed: 1
game: connect4
time: none
events:
  - {name: league, games_per_match: 1000000, agents: [random, {name: other, plugin: random}, {plugin: mcts, params: {simulations: 50}}]}
  - {name: change, stop: {sprt: {elo0: 0, elo1: 0.1}}, agents: [{name: new, plugin: mcts, params: {simulations: 20}}, {name: old, plugin: mcts, params: {simulations: 20}}]}
`;

/** Waits until the standings, an open match, the agent's view and the SPRT have all changed. */
async function checkItFollows() {
  const parts = [
    "#event-1 .standings",
    "#match-1-2 dl",
    ".agent-view.shown dl",
    "#event-2 .chart .line",
    "#latest",
  ];
  for (const selector of parts) {
    const before = await page
      .locator(selector)
      .first()
      .evaluate((node) => node.outerHTML);
    await page.waitForFunction(
      ([it, old]) => document.querySelector(it).outerHTML !== old,
      [selector, before],
      { polling: 100 },
    );
  }
}

/** All that the reader has set up. */
const place = () =>
  page.evaluate(() => ({
    hash: location.hash,
    open: [...document.querySelectorAll("details[open]")].map(({ id }) => id),
    move: document.querySelector('[data-part="counter"]').textContent,
    focus: document.activeElement.dataset.part,
    top: document.getElementById("viewer").getBoundingClientRect().top,
  }));

async function checkRun(screen) {
  writeFileSync(`${results}/run.yaml`, RUN);
  const words = ["run", `${results}/run.yaml`, "--out", `${results}/run`, "--watch", "--jobs", "1"];
  const run = await start("stderr", ...words);
  await page.setViewportSize(screen);
  await open(run.address);
  await page.locator("#event-2 .chart .line").first().waitFor({ state: "attached" });
  await page.locator("#match-1-2 summary .number").first().click();
  await page.locator("#event-1 .standings").getByText("mcts").click();
  await page.locator("#latest a").first().click();
  await page.locator('[data-part="slider"]:focus').waitFor();
  await page.keyboard.press("ArrowRight");
  const before = await place();
  await checkItFollows();

  await kill(run);
  await page.getByText("No connection").waitFor();
  const resumed = await start("stderr", ...words);
  assert.equal(resumed.address, run.address);
  await page.getByText("Live, last changed").waitFor();
  await checkItFollows();
  const after = await place();
  assert.deepEqual({ ...after, top: before.top }, before);
  // Scrolling goes by whole pixels, and the layout does not.
  assert.ok(Math.abs(after.top - before.top) < 4, `it moved from ${before.top} to ${after.top}`);

  await kill(resumed);
  const server = await start("stdout", "serve", `${results}/run`);
  const { events } = JSON.parse(arena("report", `${results}/run`, "--format", "json"));
  const games = (events[0].games + events[1].games).toLocaleString("en");
  await page.locator("header").getByText(`${games} rated games`).waitFor();
  await checkWithAxe();
  await page.goto("about:blank");
  await kill(server);
  assert.deepEqual(
    faults.filter((it) => !/ERR_(CONNECTION|EMPTY|CONTENT)/.test(it)),
    [],
  );
  console.log(`At ${screen.width} px, the page followed ${games} games through a kill`);
}

const CUP = `
seed: 1
game: tictactoe
schedule: knockout
games_per_match: 2
agents: [random, minimax, {name: b, plugin: random}, {name: c, plugin: random}]
`;

async function checkProjector() {
  writeFileSync(`${results}/cup.yaml`, CUP);
  const out = `${results}/cup`;
  const [cup] = JSON.parse(
    arena("run", `${results}/cup.yaml`, "--out", out, "--format", "json"),
  ).events;
  await page.setViewportSize(SCREENS[0]);
  await open((await start("stdout", "serve", out, "--port", "0")).address);
  await page.getByText("for a projector").click();
  await page.locator('[data-show="news"]').getByText("Game 1").waitFor();
  await page.keyboard.press(" ");
  assert.deepEqual(await page.locator(".rounds > div").last().locator("bdi").allTextContents(), [
    "?",
    "?",
  ]);
  assert.ok(await isOnScreen(part("board")));
  await checkWithAxe();
  await page.getByLabel("Pace").selectOption("20");
  await page.getByText("Go on", { exact: true }).click();
  await page.locator("#projector").getByText(`${cup.champion} is the champion.`).waitFor();
  const [final] = cup.bracket.rounds.at(-1).ties;
  assert.equal(await part("id").textContent(), `${final.match_id}-${final.games}`);
  await page.keyboard.press("Escape");
  await page.locator("#event-1").waitFor();
  assert.deepEqual(faults, []);
  console.log("The projector played a knockout to its champion");
}

try {
  await checkLeague();
  await checkProjector();
  await checkRun(SCREENS[0]);
} finally {
  for (const program of programs) program.kill("SIGKILL");
  await browser.close();
}
