// The pane's code editor, its File menu and its Help.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { corner, DESKTOP, PHONE, ROOT, setUp, winCorner } from "./support.js";

const { sandbox, open } = await setUp();

const TITLE = sandbox.export();
const IMAGE = path.join(ROOT, "scripts/for_levels/undermoon/umbra.png");

/** Plays a level of the user's own, with the pane open on its mod `gems`. */
async function workshop(t, lua = "", device = DESKTOP) {
  const tab = await open(t, TITLE, device);
  await tab.title(/Title/);
  await tab.drop({ "corner.ron": corner(`mods: ["gems"]`), "gems.lua": lua });
  await tab.title(/Corner/);
  await tab.click("Mod");
  await tab.source.click();
  return tab;
}

const completions = (tab, pattern) =>
  tab.until(async () => (await tab.page.locator(".cm-completionLabel").allTextContents()).join(" "), pattern);

/** Types the start of a word, and takes the completion that `chosen` matches, which must be the first. */
async function complete(tab, typed, chosen) {
  await tab.page.keyboard.type(typed);
  await completions(tab, chosen);
  // For its first 75 ms, the list ignores keys that may have been meant for the text.
  await tab.page.waitForTimeout(200);
  await tab.press("Tab");
}

async function answer(tab, text) {
  await tab.page.locator("#answer").fill(text);
  await tab.press("Enter");
}

/** Drops real files or folders from the disk on an element. */
async function dropFromDisk(tab, selector, ...files) {
  const { x, y, width, height } = await tab.page.locator(selector).boundingBox();
  const devtools = await tab.page.context().newCDPSession(tab.page);
  const drag = { x: x + width / 2, y: y + height / 2, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"]) await devtools.send("Input.dispatchDragEvent", { type, ...drag });
}

describe("the code editor", () => {
  test("a mod of two files is written by completion", async (t) => {
    const tab = await workshop(t);
    await tab.fileMenu("Add a Lua file");
    await answer(tab, "prices");
    await tab.until(() => tab.sourceText(), /local M/);
    await tab.setSource("return { gem = 7 }");
    await tab.click("gems/init.lua");
    await tab.source.click();
    await complete(tab, "local prices = requ", /^require/);
    await complete(tab, '"p', /^prices$/);
    await tab.press("End", "Enter");
    await complete(tab, "on_ea", /^on_eat/);
    await complete(tab, "e.po", /^points/);
    await tab.page.keyboard.type(" = prices.gem ");
    await tab.press("Enter");
    await complete(tab, "snake.add_sc", /^add_score/);
    await tab.page.keyboard.type("100");
    await tab.press("Control+s");
    const expected = `local prices = require("prices")\nfunction on_eat(e)\n  e.points = prices.gem \n  snake.add_score(100)\nend`;
    assert.equal(await tab.sourceText(), expected);
    await tab.until(() => tab.stored("/home/levels/corner/gems/init.lua"), /100/);
    await tab.press("Escape");
    await tab.rest();
    await winCorner(tab);
    await tab.status(/Score: 107/);
  });

  test("completion knows each hook's event, the keys of a table of options, and their values", async (t) => {
    const tab = await workshop(t);
    const offers = [
      ["function on_move(e)\n  e", ".", /^dir hit input snake stay$/],
      ["function on_hit(hit)\n  hit.result = ", '"', /^die pass stop$/],
      ["items.add(1, 2, { ", "s", /^shape solid sprite/],
      ["mod = { settings = { size = { ", "ma", /^max$/],
    ];
    for (const [code, typed, expected] of offers) {
      await tab.setSource(code);
      await tab.page.keyboard.type(typed);
      await completions(tab, expected);
      await tab.press("Escape");
    }
  });

  test("Enter after a whole word starts a new line", async (t) => {
    const tab = await workshop(t);
    await tab.page.keyboard.type("do");
    await completions(tab, /^do/);
    await tab.page.waitForTimeout(200);
    await tab.press("Enter");
    assert.equal(await tab.sourceText(), "do\n  ");
  });

  test("the pointer on a name shows its help", async (t) => {
    const tab = await workshop(t, "snake.length()");
    await tab.page.locator(".cm-line").hover({ position: { x: 75, y: 8 } });
    await tab.until(() => tab.page.locator(".api-help code").textContent(), /^snake\.length\(id: integer\?\) . length: integer$/);
  });

  test("each file has its own undo", async (t) => {
    const tab = await workshop(t, "-- one");
    await tab.setSource("-- two");
    await tab.click("corner.ron");
    await tab.source.click();
    await tab.press("Control+End");
    await tab.page.keyboard.type(" // note");
    await tab.click("gems.lua");
    await tab.source.press("Control+z");
    await tab.until(() => tab.stored("/home/levels/corner/gems.lua"), /^-- one$/);
    assert.match(await tab.stored("/home/levels/corner.ron"), /note$/);
  });

  test("search finds a word, and its keys do not reach the game", async (t) => {
    const tab = await workshop(t, "-- swap a wasp, swap a wand");
    await tab.press("Control+f");
    await tab.page.keyboard.type("swap");
    await tab.until(async () => String(await tab.page.locator(".cm-searchMatch").count()), /^2$/);
    await tab.title(/\(ready\)/);
  });

  test("a warning and a level's error are underlined where they are", async (t) => {
    const tab = await workshop(t, "function on_eat() end\nfunction on_banquet() end");
    await tab.underlined("warning", /^on_banquet$/);
    await tab.click("corner.ron");
    await tab.setSource((await tab.sourceText()).replace("turn_based", "turn_biased"));
    await tab.underlined("error", /^turn_biased$/);
  });

  test("the line being typed stays above a phone's keyboard", async (t) => {
    const tab = await workshop(t, "--\n".repeat(60), PHONE);
    await tab.press("Control+End");
    await tab.page.keyboard.type("-- here");
    // Safari leaves the page as it is, and makes only the visual viewport smaller.
    await tab.page.evaluate(() => {
      Object.defineProperty(visualViewport, "height", { value: 480 });
      visualViewport.dispatchEvent(new Event("resize"));
    });
    const isInView = async () => {
      const [line, editor] = await Promise.all([".cm-activeLine", "#source"].map((it) => tab.page.locator(it).boundingBox()));
      return String(line.y >= editor.y && line.y + line.height <= Math.min(480, editor.y + editor.height + 1));
    };
    await tab.until(isInView, /true/);
  });
});

describe("a mod's files", () => {
  test("they are renamed and deleted, and the level follows its mod", async (t) => {
    const tab = await workshop(t, "-- main");
    await tab.fileMenu("Add a Lua file");
    await answer(tab, "a.lua");
    await tab.storedPaths(/\.lua$/, ["levels/corner/gems/a.lua", "levels/corner/gems/init.lua"]);
    await tab.fileMenu("Rename this file");
    await answer(tab, "parts/b");
    await tab.click("gems/init.lua");
    await tab.fileMenu("Rename this mod");
    await answer(tab, "jewels");
    await tab.storedPaths(/\.lua$/, ["levels/corner/jewels/init.lua", "levels/corner/jewels/parts/b.lua"]);
    assert.match(await tab.stored("/home/levels/corner.ron"), /"corner\/jewels\/"/);
    await tab.click("jewels/parts/b.lua");
    await tab.fileMenu("Delete this file");
    await tab.click("Cancel");
    await tab.fileMenu("Delete this file");
    await tab.click("Delete");
    await tab.storedPaths(/\.lua$/, ["levels/corner/jewels/init.lua"]);
    await tab.title(/Corner \(ready\)/);
  });

  test("a dropped image joins the mod, which is downloaded whole and opens again", async (t) => {
    const tab = await workshop(t, `mod = { sprites = { umbra = "umbra.png" } } function on_eat(e) e.points = 9 end`);
    await tab.title(/error/);
    await dropFromDisk(tab, "#source", IMAGE);
    await tab.title(/Corner \(ready\)/);
    await tab.click("gems/umbra.png");
    await tab.page.waitForFunction(() => document.querySelector("#image").naturalWidth > 0);
    const zip = await tab.download(sandbox, () => tab.fileMenu("Download this mod"));
    assert.equal(path.basename(zip), "gems.zip");

    const other = await open(t, TITLE);
    await other.title(/Title/);
    await other.pick(zip);
    await other.title(/\(ready\)/);
    await other.storedPaths(/^scripts/, ["scripts/gems/init.lua", "scripts/gems/umbra.png"]);
  });

  test("a folder is played if it is dropped on the game, and joins the level if on the pane", async (t) => {
    fs.mkdirSync(sandbox.path("tomb/parts"), { recursive: true });
    sandbox.write("tomb/init.lua", `function on_eat(e) e.points = require("parts.worth") end`);
    sandbox.write("tomb/parts/worth.lua", "return 6");
    sandbox.write("tomb/notes.txt", "Left at home.");
    const tab = await workshop(t);
    await dropFromDisk(tab, "#source", sandbox.path("tomb"));
    await tab.storedPaths(/^scripts/, ["scripts/tomb/init.lua", "scripts/tomb/parts/worth.lua"]);
    await tab.source.press("Escape");
    await tab.rest();
    await winCorner(tab);
    await tab.status(/Score: 6/);

    await dropFromDisk(tab, "canvas", sandbox.path("tomb"));
    await tab.title(/Box \(ready\)/);
    await tab.storedPaths(/^scripts/, ["scripts/tomb/init.lua", "scripts/tomb/parts/worth.lua"]);
  });

  test("a pack's folder is installed as a pack, and opens on its cover", async (t) => {
    const tab = await open(t, TITLE);
    await tab.title(/Title/);
    await dropFromDisk(tab, "canvas", path.join(ROOT, "tests/fixtures/lighthouse"));
    await tab.title(/The Dark Lighthouse/);
    await tab.storedPaths(/^(levels|scripts)/, ["levels/lighthouse.pack"]);
  });
});

test("the manual and the built-in mods are read with no network", async (t) => {
  const tab = await workshop(t);
  await tab.click("Help");
  const reading = tab.page.locator("#reading");
  await tab.until(() => reading.textContent(), /snake\.head/);
  await tab.page.locator("#topics").selectOption("first-mod.md");
  await reading.locator(`a[href^="modding.md"]`).first().click();
  await tab.until(() => tab.page.locator("#topics").inputValue(), /^modding\.md$/);
  await tab.page.locator("#topics").selectOption("stardust/maze.lua");
  const text = fs.readFileSync(path.join(ROOT, "scripts/for_levels/stardust/maze.lua"), "utf8");
  await tab.until(async () => String((await reading.textContent()) === text), /true/);
});
