// Makes pages, and opens them from a file in a headless browser. It needs `cargo build`, and `chromium` on the PATH or
// in CHROMIUM. With FIREFOX set to that program's path, Firefox is used instead. Firefox 153 works with
// playwright-core 1.58, but lacks a command that 1.66 sends.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

export const SCREENS = { desktop: { width: 1280, height: 720 }, phone: { width: 390, height: 760 } };

// The program and the fixtures are named from the root of the repository.
process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

export const folder = mkdtempSync(join(tmpdir(), "lexgraph-"));
const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, "chromium"));
const browser = await (process.env.FIREFOX
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
  : chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) ?? "chromium" }));

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function lexgraph(...words) {
  return execFileSync(process.env.LEXGRAPH ?? "target/debug/lexgraph", words, { encoding: "utf8", stdio: "pipe" });
}

/** The rows of a command's table. */
export function rows(...words) {
  return lexgraph(...words, "--format", "jsonl")
    .trim()
    .split("\n")
    .map((row) => JSON.parse(row));
}

export function report(name, ...words) {
  lexgraph("report", ...words, "-o", join(folder, name));
  return join(folder, name, "index.html");
}

/** Notes each text that is painted on a canvas, since its last clearing, in the canvas's `texts`. */
function recordTexts() {
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, reset } = pen;
  pen.fillText = function (text, ...place) {
    (this.canvas.texts ??= []).push(text);
    window.lastLettered = this.canvas;
    fillText.call(this, text, ...place);
  };
  pen.reset = function () {
    this.canvas.texts = [];
    reset.call(this);
  };
}

/** Runs `drive` on a page, which may neither log a fault nor ask for anything. */
export async function visit(file, drive, { hash = "", viewport = SCREENS.desktop } = {}) {
  const [page, address, faults] = [await browser.newPage({ viewport }), pathToFileURL(file).href, []];
  page.setDefaultTimeout(20000);
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  const isOwn = (url) => url.split("#")[0] === address || /^(blob|data):/.test(url);
  page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
  await page.addInitScript(recordTexts);
  try {
    await page.goto(address + hash);
    await page.locator("section").waitFor();
    await drive(page, page.locator("section:visible"));
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/** A test for each screen, which starts at the place that `hash` names. */
export function onEachScreen(name, file, hash, drive) {
  for (const [screen, viewport] of Object.entries(SCREENS))
    test(`${name} (${screen})`, () => visit(file, drive, { hash, viewport }));
}

/** Waits for the network to be painted, and gives its picture. */
export async function painted(page) {
  await page.evaluate(() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 200)));
  return page.locator('canvas[aria-busy="false"]:visible').evaluate((canvas) => canvas.toDataURL());
}

/** The names on the painted network. */
export async function names(page) {
  await painted(page);
  return page.locator("canvas:visible").evaluate((canvas) => canvas.texts);
}

/** Opens the first match of `query`. */
export async function find(view, query) {
  await view.getByRole("searchbox").fill(query);
  await view.getByRole("searchbox").press("Enter");
}
