import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { corner, PHONE, setUp, winCorner } from "./support.js";

const { sandbox, open } = await setUp();

const TITLE = sandbox.export();
const CORNER = sandbox.export(sandbox.write("corner.ron", corner()));
const SEVEN = "function on_eat(e)\n  e.points = 7\nend";

const scoreOf = (replay) => sandbox.verify(replay).snakes[0].score;

async function openPane(tab, text = /\S/) {
  await tab.click("Mod");
  await tab.until(() => tab.sourceText(), text);
}

/** Plays a level of the user's own. */
async function ownCorner(t) {
  const tab = await open(t, TITLE);
  await tab.title(/Title/);
  await tab.drop({ "corner.ron": corner() });
  await tab.title(/Corner \(ready\)/);
  return tab;
}

test("the first change to a received game makes a copy, which keeps the moves and can be sent", async (t) => {
  const tab = await open(t, CORNER);
  await winCorner(tab);
  await openPane(tab);
  await tab.setSource("function on_eat(e)\n  e.points = = 7\nend");
  await tab.status(/^my_mod\.lua:2: unexpected symbol/);
  await tab.underlined("error", /^e\.points = = 7$/);

  await tab.setSource(SEVEN);
  await tab.status(/Score: 7/);
  await tab.storedPaths(/^(levels|scripts|edits)/, ["levels/corner.pack", "levels/corner_copy.ron", "scripts/my_mod.lua"]);
  await tab.page.getByText("Saved under Yours").waitFor();
  assert.equal(sandbox.read(await tab.download(sandbox, () => tab.fileMenu("Download this mod"))), SEVEN);
  const sent = await open(t, await tab.download(sandbox, () => tab.click("Download page")));
  await winCorner(sent, "Corner copy");
  await sent.status(/Score: 7/);

  await tab.click("corner_copy.ron");
  await tab.setSource((await tab.sourceText()).replace("Corner copy", "Nook"));
  await tab.title(/Nook/);
});

test("a page is not made of a game that has an error", async (t) => {
  const tab = await ownCorner(t);
  await openPane(tab);
  await tab.setSource("function (");
  await tab.status(/my_mod\.lua:1/);
  let downloads = 0;
  tab.page.on("download", () => (downloads += 1));
  await tab.click("Download page");
  await tab.rest(60);
  await tab.setSource(SEVEN);
  const page = await tab.download(sandbox, () => tab.click("Download page"));
  assert.match(sandbox.read(page), /e\.points = 7/);
  assert.equal(downloads, 1);
});

test("text that is being typed outlasts a reload", async (t) => {
  const tab = await ownCorner(t);
  await openPane(tab);
  await tab.setSource(SEVEN);
  await tab.page.reload();
  await tab.title(/Title/);
  await tab.until(() => tab.stored("/home/scripts/my_mod.lua"), /points = 7/);
  await tab.until(() => tab.stored("/home/levels/corner.ron"), /mods: \["my_mod"\]/);
});

test("a mod typed beside the editor outlasts a new wall, and is what Share sends", async (t) => {
  const tab = await open(t, TITLE);
  await tab.choose("Make a level", /\(new\)/);
  await tab.press("Space", "Tab");
  await tab.title(/My level \(ready\)/);
  await openPane(tab);
  await tab.setSource(SEVEN);
  await tab.press("Escape", "Tab");
  await tab.title(/Editor - My level \(saved\)/);
  await tab.press("ArrowUp", "Space");
  assert.equal(await tab.sourceText(), SEVEN);

  await tab.setSource(SEVEN.replace("7", "8"));
  await tab.press("Escape", "a", "End", "ArrowUp");
  await tab.title(/Share/);
  const page = sandbox.read(await tab.download(sandbox, () => tab.press("Enter")));
  assert.match(page, /e\.points = 8/);
  assert.equal((await tab.stored("/home/levels/my_level.ron")).match(/\.#\./g).length, 2);
});

test("each new mod gets a name of its own, and joins its level", async (t) => {
  const tab = await ownCorner(t);
  await openPane(tab);
  await tab.setSource(SEVEN);
  await tab.click("New mod");
  await tab.until(() => tab.sourceText(), /Bonus/);
  await tab.setSource("function on_eat(e) e.points = e.points * 2 end");
  await tab.press("Escape");
  await tab.until(() => tab.stored("/home/scripts/my_mod_2.lua"), /\* 2/);
  await tab.rest();
  await winCorner(tab);
  await tab.status(/Score: 14/);
});

test("the pane follows a change that another tab makes", async (t) => {
  const tab = await ownCorner(t);
  await openPane(tab);
  await tab.setSource("-- first");
  await tab.until(() => tab.stored("/home/scripts/my_mod.lua"), /first/);
  const other = await tab.another(TITLE);
  await other.choose("Levels", /Levels/);
  await other.press("ArrowLeft");
  await other.title(/Levels - Corner/);
  await other.press("Enter");
  await openPane(other, /first/);
  await other.setSource("-- second");
  await tab.until(() => tab.sourceText(), /^-- second$/);
});

test("on an upright phone the pane is below the board, and its first mod fits", async (t) => {
  const tab = await open(t, CORNER, PHONE);
  await tab.title(/ready/);
  await openPane(tab, /on_eat/);
  const [board, pane] = await Promise.all(["canvas", "#pane"].map((it) => tab.page.locator(it).boundingBox()));
  assert.deepEqual([pane.width, pane.y], [390, board.y + board.height]);
  for (const part of [tab.page.locator(".cm-scroller"), tab.page.locator("footer")]) {
    assert.equal(await part.evaluate((it) => it.scrollWidth - it.clientWidth), 0);
  }
});

test("a folder mod takes a named action, an answer and an undo, and its parts can be edited", async (t) => {
  fs.mkdirSync(sandbox.path("shop"));
  sandbox.write("shop/prices.lua", "return { 10, 20 }");
  sandbox.write(
    "shop/init.lua",
    `mod = { actions = { "buy" } }
    function on_action() game.ask("Which?", { "One", "Two" }) end
    function on_choice(e) snake.add_score(require("prices")[e.index]) end`,
  );
  const tab = await open(t, sandbox.export(sandbox.write("shopping.ron", corner(`mods: ["shop"]`))));
  await tab.title(/ready/);
  await openPane(tab);
  await tab.press("ArrowUp");
  await tab.rest(60);
  await tab.press("z");
  await tab.rest(60);
  await tab.press("x");
  await tab.status(/Which/);
  await tab.rest(60);
  await tab.press("2", "ArrowDown");
  await tab.status(/Score: 21/);
  await tab.click("shop/prices.lua");
  await tab.setSource("return {\n 10, = }");
  await tab.status(/shop\/prices\.lua:2: unexpected symbol/);
  await tab.underlined("error", /^=$/);
  await tab.setSource("return { 10, 30 }");
  await tab.status(/Score: 31/);
  await tab.title(/\(won\)/);
  await tab.source.press("Escape");
  assert.equal(scoreOf(await tab.download(sandbox, () => tab.sendAs("", "c"))), 31);
});
