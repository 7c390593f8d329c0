import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, setUp } from "./support.js";

const { sandbox, open } = await setUp();

const level = `Level(name: "Corner", map: [".*..", "...v", "....", "...."], turn_based: true, goal: Eat(1))`;
const CORNER = sandbox.export(sandbox.write("corner.ron", level));

/** Gives whether the game kept the key from the browser. */
function strike(tab, code, key, more = {}) {
  const send = (init) => !document.activeElement.dispatchEvent(new KeyboardEvent("keydown", init));
  return tab.page.evaluate(send, { code, key, bubbles: true, cancelable: true, ...more });
}

for (const [name, presses] of Object.entries({
  Russian: [["KeyA", "ф"], ["KeyA", "ф"], ["KeyW", "ц"]],
  French: [["KeyA", "q"], ["KeyA", "q"], ["KeyW", "z"]],
  "number pad": [["Numpad4", "4"], ["Numpad4", "ArrowLeft"], ["Numpad8", "ArrowUp"]],
})) {
  test(`${name} keys steer by their places`, async (t) => {
    const tab = await open(t, CORNER);
    await tab.title(/\(ready\)/);
    for (const press of presses) await strike(tab, ...press);
    await tab.title(/\(won\)/);
  });
}

test("the browser keeps the shortcuts that the game has no use for", async (t) => {
  const tab = await open(t, CORNER);
  await tab.title(/\(ready\)/);
  const taken = [];
  for (const press of [["KeyW", "z"], ["KeyZ", "я"], ["KeyZ", "w"], ["KeyR", "r"], ["KeyV", "v"]]) {
    taken.push(await strike(tab, ...press, { ctrlKey: true }));
  }
  assert.deepEqual(taken, [true, true, false, false, false]);
});

test("key caps are learnt from presses, or else from the browser", async (t) => {
  const caps = async (prepare, ...presses) => {
    const tab = await open(t, sandbox.export(), DESKTOP, prepare);
    await tab.choose("Options", /Options/);
    await tab.press("End", "ArrowUp", "Enter");
    await tab.title(/Keys/);
    for (const press of presses) await strike(tab, ...press);
    await tab.rest();
    return tab.page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  };
  const silent = () => Object.defineProperty(navigator, "keyboard", {});
  const telling = () =>
    Object.defineProperty(navigator, "keyboard", { value: { getLayoutMap: async () => new Map([["KeyW", "z"]]) } });
  const learnt = await caps(silent, ["KeyW", "z"]);
  assert.ok(learnt !== (await caps(silent)));
  assert.ok(learnt === (await caps(telling)));
});

test("the browser draws the characters that the fonts lack", async (t) => {
  const ink = async (text) => {
    sandbox.write("ink.lua", `function on_draw() draw.text(2, 2, "${text}", "#ff00ff", { align = "center" }) end`);
    sandbox.run("run", "corner.ron", "--mod", "ink.lua", "--moves", "L", "--record", "ink.replay");
    const tab = await open(t, sandbox.export("ink.replay"));
    const count = (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return String(new Uint32Array(data.buffer).filter((pixel) => pixel === 0xffff00ff).length);
    };
    return Number((await tab.until(() => tab.page.locator("canvas").evaluate(count), /^[1-9]\d*/))[0]);
  };
  // Boxes would have the same.
  assert.ok((await ink("蛇")) > 2 * (await ink("一")));
  assert.ok((await ink("นี่")) > (await ink("น")), "Thai marks are drawn");
  // Joined letters lose their bowls.
  assert.ok((await ink("ععع")) < 2.5 * (await ink("ع")), "Arabic letters are joined");
});
