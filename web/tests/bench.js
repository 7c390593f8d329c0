// The page's three targets. Times stand beside the release build's, taken in the same run.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { launch, ROOT, Sandbox, Tab } from "./support.js";

const ROUNDS = 5;
/** The page's own bar is 44 pixels high, so this leaves the game 1280 by 720. */
const DEVICE = { viewport: { width: 1280, height: 764 } };
const SPEED = process.env.MOONSNAKE_SPEED;

const sandbox = new Sandbox(path.join(ROOT, "target/release/moonsnake"));

function report(work, measured, baseline, unit, most) {
  const [ratio, figure] = [measured / baseline, (value) => value.toFixed(2).padStart(9)];
  const verdict = most ? `(at most ${most}: ${ratio <= most ? "met" : "MISSED"})` : "";
  console.log(`${work.padEnd(52)}${figure(measured)} /${figure(baseline)} ${unit} = ${ratio.toFixed(2)} ${verdict}`);
}

/** Records the game of the speed benchmark: a bot on a cycle over an open board. */
function recordCycle(name, side, length, ticks, ...options) {
  const map = Array.from({ length: side }, (_, row) => (row === 0 ? ">" : ".").padEnd(side, "."));
  const level = sandbox.write("level.ron", `(map: ${JSON.stringify(map)}, length: ${length})`);
  const bot = path.join(ROOT, "benches/support/cycle.lua");
  sandbox.run("run", level, "--bot", bot, "--ticks", `${ticks}`, ...options, "--record", `${name}.replay`);
  return sandbox.path(`${name}.replay`);
}

/** Runs in the page, and times the calls that it makes anyway. */
function timeFrames() {
  const timed = (work, times) =>
    function (...args) {
      const start = performance.now();
      const result = work.apply(this, args);
      times.push(performance.now() - start);
      return result;
    };
  const [{ instantiate }, canvas] = [WebAssembly, CanvasRenderingContext2D.prototype];
  window.times = { draw: [], copy: [] };
  canvas.putImageData = timed(canvas.putImageData, window.times.copy);
  WebAssembly.instantiate = async (...args) => {
    const { exports } = await instantiate(...args);
    return { exports: { ...exports, draw: timed(exports.draw, window.times.draw) } };
  };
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

async function verifying(browser, work, replay) {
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
  report(work, ...pairs.toSorted((a, b) => a[0] / a[1] - b[0] / b[1])[ROUNDS >> 1], "ms", 2);
  await tab.close();
}

async function drawing(browser) {
  const [command, ...args] = SPEED ? [SPEED, "--bench"] : ["cargo", "bench", "--bench", "speed", "--"];
  const options = { cwd: ROOT, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] };
  const printed = execFileSync(command, [...args, "--discard-baseline", "a 500-cell"], options);
  const native = Number(printed.match(/a copy +([\d.]+) \//)[1]);

  const tab = await Tab.open(browser, sandbox.export(recordCycle("long", 30, 500, 900)), DEVICE, timeFrames);
  await tab.status(/Verified|Unfinished/);
  await tab.press("Home", ...Array(6).fill("PageDown"));
  await tab.frames(600);
  // The browser's clock is coarse, so these are means, once the module is warm.
  const mean = (times) => times.slice(-300).reduce((sum, time) => sum + time) / 300;
  const { draw, copy } = await tab.page.evaluate(() => window.times);
  report("drawing the viewer, 500 cells / the native board", mean(draw), native, "ms", 2);
  report("and handing it to the browser", mean(draw) + mean(copy), native, "ms");

  for (const [screen, keys] of [["a paused replay", ["Space"]], ["a game about to start", ["g"]]]) {
    await tab.press(...keys);
    await tab.rest();
    const before = await tab.pictures();
    await tab.frames(300);
    console.log(`pictures drawn in 300 frames of ${screen}: ${(await tab.pictures()) - before}`);
  }
  await tab.close();
}

const browser = await launch();
report("a page with no game / the limit", fs.statSync(sandbox.export()).size / 1000, 2000, "kB", 1);
sandbox.run("run", "open30", "--bot", "filler", "--record", "filled.replay");
const games = [
  ["verdict, a campaign win with five mods / verify", path.join(ROOT, "replays/bot_five_mods.replay")],
  ["verdict, filler's game / verify", "filled.replay"],
  ["verdict, 200,000 ticks with two mods / verify", recordCycle("mods", 100, 1, 200_000, "--mod", "speed_up", "--mod", "combo")],
  ["verdict, 20,000 ticks against a Lua rival / verify", recordCycle("rival", 100, 1, 20_000, "--mod", "rival")],
];
for (const [work, replay] of games) await verifying(browser, work, replay);
await drawing(browser);
await browser.close();
