// Chromium, and a run for it to open: node SCRIPT RESULTS GAMES.jsonl, with ARENA set.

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
export const page = await browser.newPage();
export const faults = [];
let address;
page.on("console", (message) => faults.push(`console: ${message.text()}`));
page.on("pageerror", (error) => faults.push(`error: ${error.message}`));
page.on(
  "request",
  (request) => request.url() === address || faults.push(`request: ${request.url()}`),
);

export const part = (name) => page.locator(`[data-part="${name}"]`);
export const carried = async () => JSON.parse(await page.locator("#games").textContent());
export const drawn = (selector) => part("board").locator(selector);

export async function open(file) {
  address = pathToFileURL(file).href;
  await page.goto(address);
}

export async function choose(game) {
  await part("match").selectOption(game.match);
  await part("game").selectOption(game.id);
}
