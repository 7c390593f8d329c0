// The page among what it does not control: frames, add-ons, input methods and small screens.

import assert from "node:assert/strict";
import crypto from "node:crypto";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { corner, DESKTOP, PHONE, serve, serveInFrame, setUp, winCorner } from "./support.js";

const { browser, sandbox, open } = await setUp();

const CORNER = sandbox.export(sandbox.write("corner.ron", corner()));

/** Exports a replay whose mod has a comment of this many random bytes, and serves it. */
async function serveReplay(t, bytes) {
  sandbox.write("noise.lua", `-- ${crypto.randomBytes(bytes).toString("hex")}`);
  sandbox.run("run", "corner.ron", "--mod", "noise.lua", "--moves", "RD", "--record", "noise.replay");
  return `${await serve(t, { "/game": sandbox.export("noise.replay") })}/game`;
}

function refuseClipboard() {
  delete Navigator.prototype.clipboard;
  document.execCommand = () => false;
}

const selectedText = (tab) => tab.page.getByRole("textbox", { name: "The text to copy" }).evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd));

describe("copying", () => {
  test("a refused link is shown, selected", async (t) => {
    const tab = await open(t, await serveReplay(t, 0), DESKTOP, refuseClipboard);
    await tab.title(/verified/);
    await tab.click("Copy link");
    const link = await selectedText(tab);
    await tab.click("Close");
    await (await open(t, link)).title(/tick 2; verified/);
  });

  test("a refused region of a map is shown, selected", async (t) => {
    const tab = await open(t, sandbox.export(), DESKTOP, refuseClipboard);
    await tab.choose("Make a level", /Edit/);
    await tab.press("Control+a", "Control+c");
    assert.match(await selectedText(tab), /^#+\n#.*#\n/);
  });

  test("a long link says how long it is", async (t) => {
    const tab = await open(t, await serveReplay(t, 3000));
    await tab.title(/verified/);
    await tab.click("Copy link");
    await tab.status(/^The link is copied\. It has \d,\d{3} characters/);
  });
});

test("a frame that may download gives no warning", async (t) => {
  const tab = await open(t, await serveInFrame(t, sandbox, CORNER, `sandbox="allow-scripts allow-same-origin allow-downloads"`));
  const frame = tab.page.frameLocator("iframe");
  const status = (pattern) => tab.until(() => frame.getByRole("status").textContent(), pattern);
  await status(/ready/);
  await frame.locator("canvas").click();
  await tab.press("ArrowRight", "ArrowDown");
  await tab.until(() => tab.page.frames()[1].title(), /\(won/);
  await tab.press("c");
  await status(/What is your name/);
  assert.equal(sandbox.verify(await tab.download(sandbox, () => tab.press("Enter"))).outcome, "won");
  await status(/You win/);
});

test("with scripts off, the page says only what to do", async (t) => {
  const context = await browser.newContext({ javaScriptEnabled: false });
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(pathToFileURL(CORNER).href);
  assert.match(await page.locator("body").innerText(), /^This page is a game, and it needs JavaScript[^\n]*$/);
});

describe("errors", () => {
  test("one from an add-on is not the game's", async (t) => {
    const tab = await open(t, CORNER);
    await tab.status(/ready/);
    await tab.page.evaluate(() => dispatchEvent(new ErrorEvent("error", { message: "add-on", filename: location.href })));
    assert.match(await tab.page.getByRole("status").textContent(), /ready/);
  });

  test("one in the module is reported", async (t) => {
    const tab = await open(t, CORNER, DESKTOP, () => {
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (...args) => {
        const { exports } = await instantiate(...args);
        const update = (elapsed) => (window.isBroken ? exports.missing() : exports.update(elapsed));
        return { exports: { ...exports, update } };
      };
    });
    await tab.status(/ready/);
    await tab.page.evaluate(() => (window.isBroken = true));
    await tab.status(/^Moonsnake has stopped \(TypeError/);
    await tab.page.close();
    tab.faults = tab.faults.filter((fault) => !fault.includes("missing"));
  });
});

test("Backspace and Enter belong to an input method while it composes", async (t) => {
  const tab = await open(t, sandbox.export());
  await tab.choose("Options", /Options/);
  await tab.press("Home", "Enter", "Control+a");
  await tab.page.keyboard.type("a");
  const input = await tab.page.context().newCDPSession(tab.page);
  const compose = (text) => input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  const strike = (key) => input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code: key, windowsVirtualKeyCode: 229 });
  await compose("へびび");
  await strike("Backspace");
  await compose("へび");
  await input.send("Input.insertText", { text: "蛇" });
  // Safari sends the key that ends a composition after its end.
  await strike("Enter");
  await tab.page.keyboard.type("z");
  await tab.press("Enter");
  await tab.until(() => tab.stored("/home/settings.json"), /"a蛇z"/);
});

describe("full screen", () => {
  const isFull = (tab, expected) => tab.until(() => tab.page.evaluate(() => String(Boolean(document.fullscreenElement))), expected);

  test("the button enters it and Alt+Enter leaves it, and neither reaches the game", async (t) => {
    const tab = await open(t, CORNER);
    await tab.click("Full screen");
    await isFull(tab, /true/);
    await winCorner(tab);
    await tab.press("Alt+Enter");
    await isFull(tab, /false/);
    await tab.title(/\(won/);
  });

  test("a frame that may not use it has no button", async (t) => {
    const tab = await open(t, await serveInFrame(t, sandbox, CORNER, ""));
    const frame = tab.page.frameLocator("iframe");
    await frame.getByRole("button", { name: "Licences" }).waitFor();
    assert.ok(await frame.locator("#full-screen").isHidden());
  });
});

for (const [width, height] of [[320, 568], [390, 844], [568, 320], [844, 390]]) {
  test(`at ${width} x ${height}, a served page shows every button and a whole message`, async (t) => {
    const tab = await open(t, await serveReplay(t, 3000), { ...PHONE, viewport: { width, height }, deviceScaleFactor: 1 });
    await tab.title(/verified/);
    await tab.click("Copy link");
    await tab.status(/characters/);
    // Some fonts overhang their line by a pixel.
    assert.ok(await tab.page.getByRole("status").evaluate((it) => it.scrollHeight <= it.clientHeight + 2));
    await tab.click("Mod");
    await tab.source.waitFor();
    for (const button of await tab.page.locator("header button:visible, footer button:visible").all()) {
      const box = await button.boundingBox();
      assert.ok(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height, await button.textContent());
    }
  });
}
