import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setUp } from "./support.js";

const { sandbox, open } = await setUp();

/** Won by two steps right, and only if its mod came along. */
const level = (name, row) =>
  `Level(name: "${name}", map: ["${row}"], turn_based: true, goal: Score(10), mods: ["tens"],
    trial: (seed: 7, gold: 2, silver: 3, bronze: 4))`;
fs.mkdirSync(sandbox.path("caves"));
sandbox.write("caves/01.ron", level("Entrance", "..>.*."));
sandbox.write("caves/02.ron", level("Lake", "..>.*.."));
sandbox.write("caves/tens.lua", "function on_eat(e) e.points = 10 end");
sandbox.run("pack", "caves", "-o", "caves.pack");

async function win(tab, name) {
  await tab.title(new RegExp(`${name} \\(ready\\)`));
  await tab.press("ArrowRight", "ArrowRight");
  await tab.title(/won: gold medal/);
}

test("a pack's page plays on to its second level, comes back there, and gives the pack", async (t) => {
  const tab = await open(t, sandbox.export("caves.pack"));
  await win(tab, "Entrance");
  await tab.press("Enter");
  await tab.title(/Lake \(ready\)/);
  await tab.page.reload();
  await tab.title(/Lake \(ready\)/);
  await tab.press("Escape");
  await tab.title(/Levels - Lake/);
  const saved = await tab.download(sandbox, () => tab.press("p"));
  assert.equal(sandbox.read(saved), sandbox.read("caves.pack"));
});

test("a dropped pack stays among the levels, and a cut one is refused", async (t) => {
  const tab = await open(t, sandbox.export());
  await tab.title(/Title/);
  await tab.pick(sandbox.write("cut.pack", sandbox.read("caves.pack").slice(0, 200)));
  await tab.status(/cut\.pack:\d+.*cut short/);
  await tab.pick(sandbox.path("caves.pack"));
  await win(tab, "Entrance");
  await tab.page.reload();
  await tab.title(/Title/);
  await tab.press("Enter");
  await tab.title(/Lake \(ready\)/);
});

const TOMB = new URL("../../tests/fixtures/formats/tomb.pack", import.meta.url).pathname;

test("a described pack's page has its title, cover, carried data, locks and ending", async (t) => {
  const tab = await open(t, sandbox.export(TOMB));
  await tab.status(/The Sunken Tomb\. by Moonsnake\. The sand has moved/);
  assert.equal(await tab.page.title(), "The Sunken Tomb");
  assert.equal(await tab.page.locator("header h1").textContent(), "The Sunken Tomb");
  await tab.press("Escape");
  await tab.title(/Levels - The door/);
  await tab.press("ArrowDown", "Enter");
  await tab.title(/Levels - The vault/);
  await tab.press("i", "Enter");
  await tab.title(/^The Sunken Tomb - The door \(ready\)/);
  await tab.press("ArrowRight");
  await tab.status(/You win/);
  await tab.until(() => tab.stored("/home/progress.json"), /"coins": 2/);

  await tab.page.reload();
  await tab.status(/The sand has moved/);
  await tab.press("Enter");
  await tab.title(/The vault \(ready\)/);
  await tab.press("ArrowRight");
  await tab.status(/Coins: 3/);
  await tab.title(/won: gold medal/);
  await tab.press("Enter");
  await tab.status(/The end\. The Sunken Tomb\. You come up/);
});

test("an image that is dropped on the editor's Pack form becomes the cover", async (t) => {
  const tab = await open(t, sandbox.export());
  await tab.title(/Title/);
  await tab.press("ArrowDown", "Enter");
  await tab.title(/Levels - /);
  await tab.press("n");
  await tab.title(/Editor/);
  await tab.press("a", "ArrowDown", "Enter");
  await tab.page.keyboard.type("tomb");
  await tab.press("Enter", "ArrowDown", "Enter");
  await tab.title(/ - Pack$/);
  await tab.pick(new URL("../../docs/sheet.png", import.meta.url).pathname);
  await tab.until(() => tab.stored("/home/levels/tomb/pack.ron"), /cover: "cover.png"/);
});
