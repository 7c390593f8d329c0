// Gamepads, through a mock of `navigator.getGamepads`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, corner, serve, setUp, winCorner } from "./support.js";

const { sandbox, open } = await setUp();

const BUTTONS = { A: 0, B: 1, X: 2, Y: 3, Select: 8, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 };
const CORNER = sandbox.export(sandbox.write("corner.ron", corner()));

/** Runs in the page. As in a browser, a pad appears when it is first pressed. */
function mockPads() {
  const pads = [null, null, null, null];
  const waiting = [];
  window.padPolls = 0;
  navigator.getGamepads = () => {
    window.padPolls++;
    for (const resolve of waiting.splice(0)) resolve();
    return structuredClone(pads);
  };
  // It resolves once the page has read the new state.
  window.setPad = (index, state) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      const wasConnected = Boolean(pads[index]);
      const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: at === state?.button }));
      const id = "Xbox Wireless Controller (STANDARD GAMEPAD Vendor: 045e Product: 0b13)";
      pads[index] = state && { index, id, connected: true, mapping: "standard", buttons, axes: state.axes ?? [0, 0, 0, 0] };
      if (wasConnected !== Boolean(state)) dispatchEvent(new Event(state ? "gamepadconnected" : "gamepaddisconnected"));
    });
}

/** Gives a pad these states in turn. */
function setPad(tab, index, ...states) {
  return tab.page.evaluate(async ([index, states]) => {
    for (const state of states) await window.setPad(index, state);
  }, [index, states]);
}

const press = (tab, index, names) => setPad(tab, index, ...names.split(" ").flatMap((name) => [{ button: BUTTONS[name] }, {}]));

test("four pads set up a match and finish it, though one is unplugged on the way", async (t) => {
  const tab = await open(t, sandbox.export(), DESKTOP, mockPads);
  await tab.title(/Title/);
  await press(tab, 0, "Down Down Down A");
  await tab.title(/Match - Four moons/i);
  for (const pad of [1, 2, 3]) await press(tab, pad, "A");
  // One win takes the match.
  await press(tab, 0, "Up Left Left A");
  await tab.title(/\(ready\)/);
  await setPad(tab, 2, { button: BUTTONS.A }, null);
  await tab.title(/\(paused\)/);
  // The first press only brings the pad back.
  await press(tab, 2, "A A");
  await tab.title(/\(get set\)/);
  // Everybody but player 3 heads for the nearest wall.
  await Promise.all([press(tab, 0, "Up"), setPad(tab, 1, { axes: [0.2, -0.9] }), press(tab, 3, "Down")]);
  await tab.status(/^Player 3 wins the match/);
});

test("a stick steers, and its drift does not", async (t) => {
  const tab = await open(t, CORNER, DESKTOP, mockPads);
  await tab.title(/\(ready\)/);
  await setPad(tab, 0, ...[[0.1, -0.3], [0.7, 0.6], [0.65, 0.7], [0.1, 1]].map((axes) => ({ axes })), {});
  await tab.title(/\(won/);
});

test("the page polls only while a pad is connected", async (t) => {
  const tab = await open(t, CORNER, DESKTOP, mockPads);
  await tab.title(/\(ready\)/);
  await setPad(tab, 0, {}, {}, null);
  const polls = () => tab.page.evaluate(() => window.padPolls);
  const before = await polls();
  await tab.frames(10);
  assert.equal(await polls(), before);
});

test("a page plays on in a frame that forbids gamepads", async (t) => {
  const host = sandbox.write("host.html", `<iframe src="/game" allow="gamepad 'none'" width="900" height="600"></iframe>`);
  const tab = await open(t, `${await serve(t, { "/": host, "/game": CORNER, "/favicon.ico": host })}/`);
  const frame = tab.page.frames()[1];
  await tab.until(() => frame.title(), /\(ready\)/);
  await assert.rejects(frame.evaluate(() => navigator.getGamepads()), /SecurityError/);
  await frame.locator("canvas#board").click();
  await tab.press("ArrowRight", "ArrowDown");
  await tab.until(() => frame.title(), /\(won/);
});

test("a page plays on in a browser that has no Gamepad API", async (t) => {
  await winCorner(await open(t, CORNER, DESKTOP, () => delete Navigator.prototype.getGamepads));
});
