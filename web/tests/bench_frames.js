// The time of a frame on dense screens, against one `putImageData` of the page's whole canvas, and the
// frame rate of a phone whose processor is slowed four times.

import path from "node:path";
import { medianPair, report } from "./bench_report.js";
import { PHONE, ROOT, Tab } from "./support.js";

const LAPTOP = { viewport: { width: 1440, height: 900 }, deviceScaleFactor: 2 };
const WARM_UP_FRAMES = 120;
const FRAMES = 300;
const ROUNDS = 3;

/** Runs in the page, and times all that it does in each frame: updating, drawing and presenting. */
function timeFrames() {
  const request = requestAnimationFrame;
  window.times = [];
  window.nextFrame = () => new Promise((done) => request(done));
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      if (window.isStopped) return;
      const [pictures, start] = [window.pictures, performance.now()];
      callback(now);
      if (window.pictures > pictures) window.times.push(performance.now() - start);
    });
}

/** Runs in the page. The browser's clock is coarse, so it returns means. */
async function measure({ skipped, count }) {
  const mean = (times) => times.slice(skipped).reduce((sum, time) => sum + time) / (times.length - skipped);
  window.times.length = 0;
  while (window.times.length < skipped + count) await window.nextFrame();
  window.isStopped = true;

  const canvas = document.querySelector("canvas#board");
  const whole = new ImageData(new Uint8ClampedArray(canvas.width * canvas.height * 4).fill(255), canvas.width);
  const puts = [];
  while (puts.length < skipped + count / 2) {
    await window.nextFrame();
    const start = performance.now();
    canvas.getContext("2d").putImageData(whole, 0, 0);
    puts.push(performance.now() - start);
  }
  return [mean(window.times), mean(puts)];
}

/** Runs in the page. */
async function countFramesPerSecond({ skipped, count }) {
  const reach = async (frames) => {
    while (window.times.length < frames) await window.nextFrame();
    return performance.now();
  };
  window.times.length = 0;
  const start = await reach(skipped);
  return (count * 1000) / ((await reach(skipped + count)) - start);
}

/** Writes a wrapping level with some walls, on which a snake can go right for ever. */
function openLevel(sandbox, name, width, height) {
  const row = (y) => (y % 4 === 1 ? "..##...." : ".").repeat(width).slice(0, width);
  const map = Array.from({ length: height }, (_, y) => row(y));
  map[height / 2] = `${".".repeat(width / 2)}>`.padEnd(width, ".");
  return sandbox.write(`${name}.ron`, `(map: ${JSON.stringify(map)}, wrap: true, length: 14, food: 3)`);
}

export async function frames(browser, sandbox, longSnake) {
  const watch = async (tab) => {
    await tab.status(/Verified|Unfinished/);
    await tab.press("Home", "PageDown");
  };
  const watchFromMiddle = async (tab) => {
    await watch(tab);
    await tab.press(...Array(5).fill("PageDown"));
  };
  const play = async (tab) => {
    await tab.title(/ready/);
    await tab.press("ArrowRight");
  };
  const replay = (name) => sandbox.export(path.join(ROOT, `replays/${name}.replay`));
  const views = [
    ["a game", sandbox.export(openLevel(sandbox, "plain", 30, 20)), play, 1.5],
    ["a replay", replay("bot_portals"), watch, 1.5],
    ["a replay, 500 cells", sandbox.export(longSnake), watchFromMiddle, 1.5],
    ["darkness", replay("bot_darkness"), watch, 3],
    ["a scrolling board", sandbox.export(openLevel(sandbox, "vast", 400, 400)), play, 3],
    ["the title", sandbox.export(), (tab) => tab.title(/Title/), 3],
  ];
  const measureOnce = async (page, device, start, slowdown) => {
    const counts = { skipped: WARM_UP_FRAMES, count: FRAMES };
    const tab = await Tab.open(browser, page, device, timeFrames);
    await start(tab);
    if (slowdown) {
      const devtools = await tab.page.context().newCDPSession(tab.page);
      await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    }
    const pair = slowdown ? [await tab.page.evaluate(countFramesPerSecond, counts), 60] : await tab.page.evaluate(measure, counts);
    await tab.close();
    return pair;
  };
  for (const [screen, device, slowdown] of [["phone", PHONE], ["laptop", LAPTOP], ["slow phone", PHONE, 4]]) {
    for (const [view, page, start, most] of views) {
      const work = `${screen}, ${view}`;
      if (!work.includes(process.argv[3] ?? "")) continue;
      const pairs = [];
      while (pairs.length < ROUNDS) pairs.push(await measureOnce(page, device, start, slowdown));
      if (slowdown) report(`frames a second, ${work} / the display`, ...medianPair(pairs), "Hz");
      else report(`a frame, ${work} / putImageData`, ...medianPair(pairs), "ms", most);
    }
  }
}
