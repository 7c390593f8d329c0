// The page's targets. Each figure stands beside a baseline that is taken in the same run.
// `npm run bench -- storage`, `verdicts` or `frames` runs one part. A word after `frames` picks rows.

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { frames } from "./bench_frames.js";
import { medianPair, report } from "./bench_report.js";
import { launch, launchOptions, ROOT, Sandbox, Tab } from "./support.js";

const ROUNDS = 9;
const FRAME_MS = 1000 / 60;
/** The page's own bar is 44 pixels high, so this leaves the game 1280 by 720. */
const DEVICE = { viewport: { width: 1280, height: 764 } };

const sandbox = new Sandbox(path.join(ROOT, "target/release/moonsnake"));

/** Records the game of the speed benchmark: a bot on a cycle over an open board. */
function recordCycle(name, side, length, ticks, ...options) {
  const map = Array.from({ length: side }, (_, row) => (row === 0 ? ">" : ".").padEnd(side, "."));
  const level = sandbox.write("level.ron", `(map: ${JSON.stringify(map)}, length: ${length})`);
  const bot = path.join(ROOT, "benches/support/cycle.lua");
  sandbox.run("run", level, "--bot", bot, "--ticks", `${ticks}`, ...options, "--record", `${name}.replay`);
  return sandbox.path(`${name}.replay`);
}

/** Runs in the page: from a dropped file to the verdict. */
async function timeVerdict(text) {
  const status = document.querySelector("[role=status]");
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "game.replay"));
  const start = performance.now();
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
  await new Promise((done) => {
    const look = () => /^(Verified|Unfinished)/.test(status.textContent) && done();
    new MutationObserver(look).observe(status, { childList: true });
  });
  return performance.now() - start;
}

/**
 * A verdict may take twice as long as `verify`. If that is over within a frame, it may take one frame
 * more: the page must also store the file, start a worker and draw, however short the game is.
 */
async function verifying(browser, game, replay, isShort) {
  const tab = await Tab.open(browser, sandbox.export("box"), DEVICE);
  const pairs = [];
  for (let round = 0; round < ROUNDS; round++) {
    await tab.title(/ready/);
    await tab.rest();
    const start = performance.now();
    sandbox.run("verify", replay);
    const native = performance.now() - start;
    pairs.push([await tab.page.evaluate(timeVerdict, sandbox.read(replay)), native]);
    await tab.press("Escape");
  }
  const [page, native] = medianPair(pairs);
  const work = `verdict, ${game}, ${sandbox.verify(replay).ticks} ticks`;
  if (isShort) report(`${work} / 2 verify + frame`, page, 2 * native + FRAME_MS, "ms", 1);
  report(`${work} / verify`, page, native, "ms", isShort ? undefined : 2);
  await tab.close();
}

async function drawing() {
  const browser = await launch();
  const longSnake = recordCycle("long", 30, 500, 900);
  await frames(browser, sandbox, longSnake);

  const tab = await Tab.open(browser, sandbox.export(longSnake), DEVICE);
  await tab.status(/Verified|Unfinished/);
  for (const [screen, keys] of [["a paused replay", ["Space"]], ["a game about to start", ["g"]]]) {
    await tab.press(...keys);
    await tab.rest();
    const before = await tab.pictures();
    await tab.frames(300);
    console.log(`pictures drawn in 300 frames of ${screen}: ${(await tab.pictures()) - before}`);
  }
  await tab.close();
  await browser.close();
}

/** Runs in the page: stores this many copies of a recording. */
async function storeRecordings({ text, count }) {
  const database = await new Promise((done) => (indexedDB.open("moonsnake", 1).onsuccess = ({ target }) => done(target.result)));
  const bytes = new TextEncoder().encode(text);
  const perTransaction = Math.ceil((16 << 20) / bytes.length);
  for (let first = 0; first < count; first += perTransaction) {
    const transaction = database.transaction("files", "readwrite");
    for (let index = first; index < Math.min(count, first + perTransaction); index++) {
      transaction.objectStore("files").put({ path: `/home/replays/game_${index}.replay`, modified: index, bytes });
    }
    await new Promise((done) => (transaction.oncomplete = done));
  }
}

/** Starts Chromium on a profile on disk, opens the title, and gives what `use` makes of that tab. */
async function inProfile(profile, use) {
  const context = await chromium.launchPersistentContext(sandbox.path(profile), { ...launchOptions(), ...DEVICE });
  const page = await context.newPage();
  await page.addInitScript(() => {
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (...args) {
      window.firstPicture ??= performance.now();
      putImageData.apply(this, args);
    };
  });
  await page.goto(pathToFileURL(sandbox.path("title.html")).href);
  await page.waitForFunction(() => window.firstPicture);
  const result = await use(page, context);
  await context.close();
  return result;
}

/** The time to the title's first picture, and the peak resident memory of all of Chromium's processes. */
async function measureOpening(page, context) {
  const time = await page.evaluate(() => window.firstPicture);
  const devtools = await context.browser().newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const peak = ({ id }) => Number(fs.readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) / 1000;
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  return { time, tab: Math.max(...renderers.map(peak)), all: processInfo.map(peak).reduce((sum, size) => sum + size) };
}

async function opening() {
  sandbox.export();
  // Four files of random Lua comments, which do not compress.
  fs.mkdirSync(sandbox.path("heavy"));
  for (const name of ["init", "a", "b", "c"]) sandbox.write(`heavy/${name}.lua`, `--${randomBytes(780_000).toString("base64")}`);
  sandbox.run("run", "box", "--mod", "./heavy", "--ticks", "5", "--record", "heavy.replay");
  const stores = [
    ["5,000 recordings", 5000, path.join(ROOT, "replays/bot_portals.replay")],
    ["200 of a 4 MiB mod", 200, "heavy.replay"],
  ];
  await inProfile("empty", () => {});
  for (const [name, count, replay] of stores) {
    await inProfile(name, (page) => page.evaluate(storeRecordings, { text: sandbox.read(replay), count }));
    const pairs = [];
    for (let round = 0; round < ROUNDS; round++) {
      pairs.push([await inProfile(name, measureOpening), await inProfile("empty", measureOpening)]);
    }
    for (const [figure, what, unit] of [["time", "time", "ms"], ["tab", "the tab's memory", "MB"], ["all", "all memory", "MB"]]) {
      const figures = pairs.map((pair) => pair.map((it) => it[figure]));
      report(`title with ${name} / none, ${what}`, ...medianPair(figures), unit, 2);
    }
  }
}

async function playing() {
  const browser = await launch();
  report("a page with no game / the limit", fs.statSync(sandbox.export()).size / 1000, 3000, "kB", 1);
  sandbox.run("run", "open30", "--bot", "filler", "--record", "filled.replay");
  const games = [
    ["five mods", path.join(ROOT, "replays/bot_five_mods.replay"), true],
    ["filler's game", "filled.replay", true],
    ["two mods", recordCycle("mods", 100, 1, 200_000, "--mod", "speed_up", "--mod", "combo")],
    // The rival wins long before the last of these ticks.
    ["a Lua rival", recordCycle("rival", 100, 1, 20_000, "--mod", "rival")],
  ];
  for (const game of games) await verifying(browser, ...game);
  await browser.close();
}

for (const [part, run] of Object.entries({ storage: opening, verdicts: playing, frames: drawing })) {
  if ((process.argv[2] ?? part) === part) await run();
}
