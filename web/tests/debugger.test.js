// The debugger, in a page.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { PHONE, ROOT, setUp } from "./support.js";

const { sandbox, open } = await setUp();

const TITLE = sandbox.export();
/** A row with four apples in it. It has no clock, so a slow machine plays it alike. */
const ROW = `Level(name: "Row", map: ["..>*.*.*.*..."], food: 0, turn_based: true, mods: ["purse"])`;
/** The planted bug is the `=` that should add: the third apple empties the purse. */
const PURSE = `local apples = 0
local coins = 0
function on_eat(e)
  apples = apples + 1
  if apples == 3 then coins = 1 else coins = coins + 10 end
end`;

async function play(t, files) {
  const tab = await open(t, TITLE);
  await tab.title(/Title/);
  await tab.drop(files);
  await tab.title(/\(ready\)/);
  return tab;
}

async function watch(tab, expression) {
  await tab.press("w");
  await tab.status(/Type a Lua expression/);
  await tab.page.keyboard.type(expression);
  await tab.press("Enter");
}

describe("the debugger", () => {
  test("a planted bug is found by a watch, and mended in the editor", async (t) => {
    const tab = await play(t, { "row.ron": ROW, "purse.lua": PURSE });
    await tab.press(...Array(8).fill("ArrowRight"), "F3", "p");
    await tab.status(/Debugger: Tick 8\. purse/);
    await watch(tab, "coins >= apples * 10");
    await tab.status(/= false \(1 change\)/);

    await tab.press("[");
    await tab.status(/Tick 5\. coins >= apples \* 10 = false \(was true/);
    await tab.press("ArrowDown", "ArrowDown", "ArrowDown");
    await tab.status(/coins = 1 \(was 20\)/);
    await tab.press("Escape");
    await tab.title(/Row \(paused\)/);

    await tab.click("Mod");
    await tab.setSource(PURSE.replace("coins = 1 ", "coins = coins + 11 "));
    await tab.press("Control+s");
    await tab.status(/Tick 8\. coins >= apples \* 10 = true \(0 changes\)/);
  });

  test("the tutorial's step on looking inside works as written", async (t) => {
    const tutorial = fs.readFileSync(path.join(ROOT, "docs/first-mod.md"), "utf8");
    const [, gems, , printing] = Array.from(tutorial.matchAll(/```lua\n(.*?)```/gs), (match) => match[1]);
    // The gem is dropped on the only free cell.
    const level = `Level(name: "Loop", map: ["..>*.", "#####"], length: 3, wrap: true, food: 0, turn_based: true, mods: ["gems"])`;
    const tab = await play(t, { "loop.ron": level, "gems.lua": gems });
    await tab.press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "p", "F3");
    await tab.status(/Debugger: Tick 4\. gems/);
    await watch(tab, "gems");
    await tab.status(/gems = 1/);
    await tab.press("[");
    await tab.status(/Verified.*gems = 1 \(was 0/);
    await tab.press("ArrowLeft");
    await tab.status(/gems = 0/);
    await tab.press("Escape");
    await tab.title(/Loop \(paused\)/);

    await tab.click("Mod");
    await tab.setSource(gems + printing);
    await tab.press("Control+s", "Escape", "o");
    await tab.status(/4: tick\s+4\s+body\s+\{ \{ x = /);
  });

  test("a stranger's value stays text", async (t) => {
    sandbox.write("rude.lua", `bait = "<img src=x onerror=alert(1)>" function on_tick() end`);
    sandbox.run("run", "box", "--mod", "rude.lua", "--ticks", "3", "--record", "rude.replay");
    const tab = await open(t, sandbox.export("rude.replay"), PHONE);
    await tab.title(/tick 3/);
    await tab.press("F3");
    await tab.status(/Debugger: Tick 3/);
    await tab.press("ArrowDown");
    await tab.status(/bait = "<img src=x/);
    assert.equal(await tab.page.locator("img[src=x]").count(), 0);
  });
});
