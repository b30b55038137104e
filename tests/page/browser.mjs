// Chromium, and a run for it to open: node SCRIPT RESULTS GAMES.jsonl, with ARENA set.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const results = process.argv[2];
export const records = readFileSync(process.argv[3], "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
export const arena = (...words) => execFileSync(process.env.ARENA, words, { encoding: "utf8" });

export const browser = await chromium.launch({
  executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
export const page = await (await browser.newContext()).newPage();
export const SCREENS = [
  { width: 1366, height: 650 },
  { width: 390, height: 740 },
];
export const faults = [];
let address;
page.on("console", (message) => faults.push(`console: ${message.text()}`));
page.on("pageerror", (error) => faults.push(`error: ${error.message}`));
page.on("request", (request) => {
  if (!request.url().startsWith(address)) faults.push(`request: ${request.url()}`);
});

export const part = (name) => page.locator(`[data-part="${name}"]`);
export const carried = async () => JSON.parse(await page.locator("#games").textContent());
export const drawn = (selector) => part("board").locator(selector);

/** Loads a file or a server's address anew. */
export async function open(place, hash = "") {
  address = place.startsWith("http") ? place : pathToFileURL(place).href;
  await page.goto("about:blank");
  await page.goto(address + hash);
}

/** Presses `key` until the focus is on what fits `selector`, and returns how often. */
export async function pressUntil(key, selector, most = 60) {
  const target = page.locator(selector);
  for (let presses = 0; presses <= most; presses++) {
    if (await target.evaluateAll((nodes) => nodes.includes(document.activeElement))) return presses;
    await page.keyboard.press(key);
  }
  throw new Error(`${most} times ${key} do not reach ${selector}`);
}

export const isOnScreen = (locator) =>
  locator.evaluate((node) => {
    const { top, bottom, left, right } = node.getBoundingClientRect();
    return top >= 0 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
  });

/** Asserts that axe-core finds no serious or critical fault, in either theme. */
export async function checkWithAxe() {
  await page.evaluate(readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8"));
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    // Only colours differ between the themes.
    const only = colorScheme === "dark" && { runOnly: ["color-contrast", "link-in-text-block"] };
    const options = { resultTypes: ["violations"], ...only };
    const { violations } = await page.evaluate((it) => globalThis.axe.run(it), options);
    const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      grave.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html}`)),
      [],
    );
  }
  await page.emulateMedia({ colorScheme: "light" });
}

export async function choose(game) {
  await part("match").selectOption(game.match);
  await part("game").selectOption(game.id);
}
