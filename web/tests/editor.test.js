import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, setUp } from "./support.js";

const { sandbox, open } = await setUp();

/** Where things are on an upright phone: eight buttons along the top, and two rows of eight at the foot. */
async function places(tab) {
  const { x, y, width, height } = await tab.page.locator("canvas").boundingBox();
  const button = (index, down) => [x + (width * (index + 0.5)) / 8, y + down];
  return {
    play: button(7, 22),
    food: button(2, height - 68),
    // A new level is 24 by 15 cells, which are 15 pixels wide here.
    cell: (column, row) => [x + width / 2 + (column - 11.5) * 15.3, y + (46 + height - 135) / 2 + (row - 7) * 15.3],
  };
}

test("a level is drawn by touch, played, kept, and sent as a page", async (t) => {
  const tab = await open(t, sandbox.export(), PHONE);
  await tab.title(/Title/);
  await tab.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await tab.title(/Editor - My level \(new\)/);
  const { play, food, cell } = await places(tab);
  await tab.touch(cell(0, 3), cell(23, 3));
  await tab.status(/sealed room of 44 cells/);
  await tab.touch(food);
  await tab.touch(cell(7, 7), cell(11, 7));
  await tab.title(/\(saved\)/);
  await tab.touch(play);
  await tab.title(/My level \(ready\)/);
  await tab.touch([100, 300], [130, 302], [160, 304]);
  await tab.title(/\(won\)/);
  await tab.press("Tab");
  await tab.title(/Set the medals/);
  await tab.press("Enter", "a", "End");
  await tab.title(/\(saved\) - Share/);
  const text = sandbox.read(await tab.download(sandbox, () => tab.press("Enter")));
  assert.match(text, /"#\.{4}>\.\*{5}\.{11}#"[^]*trial: \(seed/);

  await tab.press("ArrowUp");
  const sent = await open(t, await tab.download(sandbox, () => tab.press("Enter")), PHONE);
  await sent.title(/My level/);

  await tab.page.reload();
  await tab.title(/Title/);
  await tab.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await tab.title(/My level 2 \(new\)/);
});
