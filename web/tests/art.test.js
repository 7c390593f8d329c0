import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, setUp } from "./support.js";

const { sandbox, open } = await setUp();

fs.mkdirSync(sandbox.path("pond"));
fs.copyFileSync(path.join(ROOT, "docs/sheet.png"), sandbox.path("pond/sheet.png"));
// The many circles make the worker send a keyframe every few ticks. Those come without the sheet.
sandbox.write(
  "pond/init.lua",
  `mod = { sprites = { water = { image = "sheet.png", y = 48, frames = 4, fps = 4 } } }
   board.set_look({ floor = "water" })
   function on_draw() for i = 1, 500 do draw.circle(-i - 9, game.tick(), 1, "red") end end
   function on_tick(e) if e.tick == 3 then game.win() end end`,
);
sandbox.write("pond.ron", `(name: "Pond", map: ["..>....", "......."], food: 0, turn_based: true, mods: ["pond/"])`);

/** Returns the positions of the pixels that have the colour of the water's ripples, added up. */
function ripples(tab) {
  return tab.page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let sum = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] === 0x3d && data[at + 1] === 0x7f && data[at + 2] === 0xb5) sum += at;
    }
    return sum;
  });
}

/** Waits until the water has been seen in two frames of its animation. */
async function seeWaterMove(tab) {
  const seen = new Set([0]);
  await tab.until(async () => String(seen.add(await ripples(tab)).size > 2), /true/);
}

test("tiles from a sheet are animated before the first move, and after later keyframes", async (t) => {
  const tab = await open(t, sandbox.export("pond.ron"));
  await tab.title(/Pond \(ready\)/);
  await seeWaterMove(tab);
  await tab.press("ArrowRight", "ArrowRight", "ArrowRight");
  await tab.title(/won/);
  await seeWaterMove(tab);
});
