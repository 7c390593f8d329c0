import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { DESKTOP, ROOT, setUp } from "./support.js";

const { sandbox, open } = await setUp();

const TITLE = sandbox.export();
const REPLAY = fs.readFileSync(path.join(ROOT, "replays/bot_portals.replay"), "utf8");
const WITH_CLIPBOARD = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };

async function openRow(t, row, title, ...how) {
  const tab = await open(t, TITLE, ...how);
  await tab.choose(row, title);
  return tab;
}

test("a replay is pasted, renamed, copied after a reload, and deleted", async (t) => {
  const tab = await openRow(t, "Replays", /Replays - bot_/, WITH_CLIPBOARD);
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), REPLAY);
  await tab.press("Control+v");
  await tab.status(/Verified/);
  await tab.press("Escape");
  await tab.title(/Replays - .*_pasted/);
  await tab.press("r");
  await tab.title(/Name this replay/);
  await tab.page.keyboard.type("Ada");
  await tab.press("Control+a");
  await tab.page.keyboard.type("xom ë");
  await tab.press("ArrowLeft");
  await tab.page.keyboard.type("Zo");
  await tab.press("Home");
  await tab.press("Delete");
  await tab.page.keyboard.type("Fr");
  await tab.press("Enter");
  const stored = () => tab.stored("/home/replays/From Zoë.replay");
  await tab.until(stored, /replay/);

  await tab.page.reload();
  await tab.choose("Replays", /Replays - From Zoë/);
  await tab.page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
  await tab.press("Control+c");
  const [copied] = await tab.until(() => tab.page.evaluate(() => navigator.clipboard.readText()), /^.*replay[^]*/);
  assert.equal(copied, REPLAY);
  await tab.press("Delete");
  await tab.title(/Delete this replay/);
  await tab.press("Enter");
  await tab.until(stored, /^$/);
  // The button's way, which asks the browser.
  await tab.press("v");
  await tab.status(/Verified/);
});

test("where the clipboard is refused, a replay is shown to select", async (t) => {
  const tab = await openRow(t, "Replays", /Replays/, DESKTOP, () => {
    delete Navigator.prototype.clipboard;
    document.execCommand = () => false;
  });
  await tab.press("v");
  await tab.status(/Try Ctrl\+V/);
  await tab.press("c");
  assert.match(await tab.page.getByRole("textbox", { name: "The text to copy" }).inputValue(), /^moonsnake replay/);
  await tab.click("Close");
  // What the page itself copied can still be pasted in it.
  await tab.press("v");
  await tab.status(/Verified/);
});

test("a match's preview ends its worker, and Enter starts the match", async (t) => {
  const tab = await openRow(t, "Match", /Match - /);
  await tab.rest(60);
  const ended = Promise.any(tab.page.workers().map((worker) => new Promise((done) => worker.once("close", done))));
  await tab.press("ArrowRight");
  await ended;
  await tab.press("Enter");
  await tab.title(/ready/);
});

test("a page that mail has wrapped still runs, and reads UTF-16", async (t) => {
  const wrap = (_, start, module) => start + module.replace(/.{76}/g, "$&\r\n");
  const wrapped = sandbox.write("wrapped.html", sandbox.read(TITLE).replace(/(id="module">)([^<]*)/, wrap));
  const tab = await open(t, wrapped);
  await tab.title(/Title/);
  await tab.pick(sandbox.write("wide.replay", Buffer.from(`\ufeff${REPLAY}`, "utf16le")));
  await tab.status(/Verified/);
});
