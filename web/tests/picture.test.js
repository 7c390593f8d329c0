import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import path from "node:path";
import { test } from "node:test";
import { PHONE, ROOT, setUp } from "./support.js";

const { sandbox, open } = await setUp();
const REPLAY = sandbox.export(path.join(ROOT, "replays/bot_darkness.replay"));

async function digest(tab) {
  await tab.rest();
  const picture = await tab.page.evaluate(() => document.querySelector("canvas").toDataURL());
  return createHash("sha256").update(picture).digest("hex");
}

/** Opens a replay on a phone, lets it play for a while, and pauses it. */
async function pausedReplay(t) {
  const tab = await open(t, REPLAY, { ...PHONE, deviceScaleFactor: 1.5 });
  await tab.status(/Verified/);
  await tab.press("PageDown");
  await tab.frames(40);
  await tab.press("Space");
  return tab;
}

test("a picture that was updated in patches equals one that is sent whole after the browser lost it", async (t) => {
  const tab = await pausedReplay(t);
  const patched = await digest(tab);
  await tab.page.evaluate(() => document.querySelector("canvas").getContext("2d").reset());
  assert.notEqual(await digest(tab), patched);
  await tab.page.evaluate(() => document.querySelector("canvas").dispatchEvent(new Event("contextrestored")));
  assert.equal(await digest(tab), patched);
});

test("the picture comes back when the canvas changes its size twice within one frame", async (t) => {
  const tab = await pausedReplay(t);
  const before = await digest(tab);
  await tab.page.evaluate(() => {
    for (const width of ["200px", ""]) {
      document.querySelector("canvas").style.width = width;
      dispatchEvent(new Event("resize"));
    }
  });
  assert.equal(await digest(tab), before);
});
