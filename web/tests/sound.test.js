// Sound effects and music, measured in what the page sends to the speakers.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { DESKTOP, setUp } from "./support.js";

const { sandbox, open } = await setUp();

/** Returns a WAV file of a sine that lasts for three seconds, in 8 bits at 8 kHz. */
function wav(hertz) {
  const samples = Buffer.from(Array.from({ length: 24_000 }, (_, index) => 128 + 127 * Math.sin((2 * Math.PI * hertz * index) / 8000)));
  const header = Buffer.from("RIFF\xe4\x5d\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\xc0\x5d\0\0", "latin1");
  return Buffer.concat([header, samples]);
}

fs.mkdirSync(sandbox.path("band"));
sandbox.write("band/boom.wav", wav(1500));
sandbox.write(
  "band/init.lua",
  `mod = { sounds = {
    calm = { notes = "a4 a4", tempo = 120, wave = "sine", fade = 2 },
    wild = { notes = "a5", tempo = 60, wave = "sine" },
    boom = "boom.wav",
  } }
  game.music("calm")
  function on_tick(e) if e.tick == 2 then game.music("wild") end end
  function on_action() game.sound("boom") end`,
);
const PAGE = sandbox.export(sandbox.write("gig.ron", `Level(name: "Gig", map: ["..>....."], food: 0, turn_based: true, mods: ["band/"])`));

/** Taps the way to the speakers, and keeps the last source that loops. */
function tapSpeakers() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) connect.call(this, (window.tap = new AnalyserNode(this.context, { fftSize: 4096, smoothingTimeConstant: 0 })));
    if (this.loop) window.music = this;
    return connect.call(this, target);
  };
}

/** Waits until the loudest tone, to the nearest 20 Hz, is this one. 0 is silence. */
function hears(tab, hertz) {
  const loudest = () => {
    if (!window.tap) return "no output";
    const decibels = new Float32Array(window.tap.frequencyBinCount);
    window.tap.getFloatFrequencyData(decibels);
    const peak = Math.max(...decibels);
    return String(peak < -90 ? 0 : Math.round((decibels.indexOf(peak) * 48_000) / 4096 / 20) * 20);
  };
  return tab.until(() => tab.page.evaluate(loudest), new RegExp(`^${hertz}$`));
}

async function play(t) {
  const tab = await open(t, PAGE, DESKTOP, tapSpeakers);
  await tab.title(/Gig \(ready\)/);
  await tab.press("ArrowRight");
  await hears(tab, 440);
  return tab;
}

test("the music follows the game through a move, an undo, a pause and muting", async (t) => {
  const tab = await play(t);
  for (const [key, hertz] of [["ArrowRight", 880], ["z", 440], ["p", 0], ["p", 440], ["m", 0], ["m", 440]]) {
    await tab.press(key);
    await hears(tab, hertz);
  }
});

test("the browser loops the music without a seam", async (t) => {
  const tab = await play(t);
  const { step, drift } = await tab.page.evaluate(async () => {
    const { buffer, loop, loopStart, loopEnd } = window.music;
    const audio = new OfflineAudioContext(1, 6 * 48_000, 48_000);
    const source = new AudioBufferSourceNode(audio, { buffer, loop, loopStart, loopEnd });
    source.connect(audio.destination);
    source.start();
    const samples = (await audio.startRendering()).getChannelData(0);
    const largestChange = (from, gap) => samples.subarray(from + gap).reduce((largest, sample, index) => Math.max(largest, Math.abs(sample - samples[from + index])), 0);
    return { step: largestChange(0, 1), drift: largestChange(2 * 48_000, 48_000) };
  });
  // A sine of 440 Hz changes by 0.058 of its amplitude in a sample, and these notes add up to 0.375.
  assert.ok(step > 0.01 && step < 0.022, `${step}`);
  assert.ok(drift < 1e-5, `${drift}`);
});

test("a WAV file is heard, and is cut off by a pause", async (t) => {
  const tab = await play(t);
  await tab.press("Space");
  await hears(tab, 1500);
  await tab.press("p");
  await hears(tab, 0);
});

test("the music returns after the browser has closed its output", async (t) => {
  const tab = await play(t);
  await tab.page.evaluate(async () => {
    const { context } = window.tap;
    window.tap = undefined;
    await context.close();
  });
  await hears(tab, 440);
});

test("a WAV file can be added in the pane, previewed there, and played by the mod", async (t) => {
  const tab = await play(t);
  await tab.click("Mod");
  await tab.page.locator("#asset-picker").setInputFiles({ name: "boom.wav", mimeType: "audio/wav", buffer: wav(2000) });
  await tab.storedPaths(/^levels.*wav$/, ["levels/gig_copy/band/boom.wav"]);
  await tab.click("band/boom.wav");
  await tab.page.waitForFunction(() => document.querySelector("#sound").duration === 3);
  await tab.click("Mod");
  await tab.title(/paused/);
  await tab.press("p");
  await hears(tab, 440);
  await tab.press("Space");
  await hears(tab, 2000);
});
