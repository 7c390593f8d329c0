// A small game with its own art, music and story, played from its cover to its ending.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { DESKTOP, ROOT, setUp } from "./support.js";

const { sandbox, open } = await setUp();

const PAGE = sandbox.export(path.join(ROOT, "tests/fixtures/lighthouse"));
const KEYS = { U: "ArrowUp", D: "ArrowDown", R: "ArrowRight" };
const COLORS = { sea: "1c3557", flagstones: "334155", snake: "ff9f5a" };

/** Keeps the length in seconds of the last sound that was set to loop. */
function noteMusic() {
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...given) {
    if (this.loop) window.musicSeconds = (this.loopEnd || this.buffer.duration) - this.loopStart;
    return start.apply(this, given);
  };
}

/** Waits until the canvas has a pixel of this colour. */
function sees(tab, color) {
  const hasColor = (wanted) => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    for (let at = 0; at < data.length; at += 4) {
      if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === wanted) return "seen";
    }
    return "missing";
  };
  return tab.until(() => tab.page.evaluate(hasColor, parseInt(color, 16)), /seen/);
}

async function win(tab, name, moves) {
  await tab.title(new RegExp(`${name} \\(ready\\)`));
  await sees(tab, COLORS.flagstones);
  await sees(tab, COLORS.snake);
  for (const move of moves) {
    await tab.press(KEYS[move]);
    await tab.frames(3);
  }
  await tab.title(/won: gold medal/);
}

test("a pack of three levels plays through as a page", async (t) => {
  const tab = await open(t, PAGE, DESKTOP, noteMusic);
  await tab.status(/The Dark Lighthouse\. by Moonsnake\. The light has gone out/);
  await sees(tab, COLORS.sea);

  // The second level is locked, so choosing it starts nothing.
  await tab.press("Escape");
  await tab.title(/Levels - The shore/);
  await tab.press("ArrowDown", "Enter");
  await tab.title(/Levels - The cellar/);
  await tab.press("i", "Enter");

  await win(tab, "The shore", "RURRRRD");
  await tab.until(() => tab.page.evaluate(() => String(window.musicSeconds)), /^\d/);
  const seconds = await tab.page.evaluate(() => window.musicSeconds);
  assert.ok(Math.abs(seconds - (24 * 60) / 220) < 0.01, `the tune's 24 steps last ${seconds} s`);
  await tab.press("Enter");
  await win(tab, "The cellar", "RDDRRRRUU");
  await tab.until(() => tab.stored("/home/progress.json"), /"oil": true/);

  // The beacon lights only if the lamp and the oil have come along, here through a reload too.
  await tab.page.reload();
  await tab.status(/The light has gone out/);
  await tab.press("Enter");
  await win(tab, "The top", "RRRR");
  await tab.status(/The beacon is lit/);
  await tab.press("Enter");
  await tab.status(/The end\. The Dark Lighthouse\. The beam swings out/);
  await sees(tab, COLORS.sea);
});
