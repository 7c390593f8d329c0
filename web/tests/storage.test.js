import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import zlib from "node:zlib";
import { corner, DESKTOP, ROOT, serve, setUp, winCorner } from "./support.js";

const { sandbox, open } = await setUp();

const TITLE = sandbox.export();
const CORNER = sandbox.export(sandbox.write("corner.ron", corner()));

/** The text of a replay of the corner. */
function answer(moves) {
  sandbox.run("run", "corner.ron", "--moves", moves, "--record", "answer.replay");
  return sandbox.read("answer.replay");
}
const [QUICK, SLOW] = ["RD", "URDD"].map(answer);

async function twoTabs(t, place = TITLE) {
  const first = await open(t, place);
  return [first, await first.another(place)];
}

/** How many single walls stand in the open in a stored level. */
const wallsIn = async (tab, name) => String((await tab.stored(`/home/levels/${name}.ron`)).match(/\.#\./g)?.length ?? 0);

/** Runs in the page: transactions that write wait until `window.release()` is called. */
function holdWrites() {
  const { transaction } = IDBDatabase.prototype;
  let isHeld = true;
  window.release = () => (isHeld = false);
  IDBDatabase.prototype.transaction = function (names, mode) {
    if (isHeld && mode === "readwrite") throw new DOMException("held", "InvalidStateError");
    return transaction.call(this, names, mode);
  };
}

describe("two tabs", () => {
  test("each keeps the level that it makes", async (t) => {
    const tabs = await twoTabs(t);
    for (const tab of tabs) await tab.choose("Make a level", /My level \(new\)/);
    await tabs[0].press("Space");
    await tabs[0].title(/\(saved\)/);
    await tabs[1].press("Space", "ArrowUp", "Space");
    await tabs[0].until(() => wallsIn(tabs[0], "my_level_2"), /^2$/);
    assert.equal(await wallsIn(tabs[0], "my_level"), "1");
  });

  test("when both claim a name before either has stored it, the later goes on under another", async (t) => {
    const quick = await open(t, TITLE);
    const slow = await quick.another(TITLE, holdWrites);
    for (const tab of [slow, quick]) {
      await tab.choose("Make a level", /My level \(new\)/);
      await tab.press(tab === slow ? "ArrowUp" : "ArrowDown", "Space");
    }
    await quick.title(/\(saved\)/);
    await slow.page.evaluate(() => window.release());
    await slow.title(/\(saved\)/);
    await slow.press("ArrowUp", "Space");
    await slow.until(() => wallsIn(slow, "my_level_2"), /^2$/);
    assert.equal(await wallsIn(slow, "my_level"), "1");
  });

  test("a score made in one is watched from the other", async (t) => {
    const watcher = await open(t, TITLE);
    await watcher.choose("Hall of fame", /Hall of fame$/);
    await winCorner(await watcher.another(CORNER));
    await watcher.title(/Hall of fame - .*Corner/);
    await watcher.press("Enter");
    await watcher.title(/Replay .*tick 2; verified/);
  });

  test("a replay that one renames and deletes is renamed and gone in the other", async (t) => {
    const [first, second] = await twoTabs(t);
    await first.title(/Title/);
    await first.drop({ "gift.replay": QUICK });
    await first.status(/Verified/);
    await first.press("Escape");
    for (const tab of [first, second]) await tab.choose("Replays", /Replays - gift/);
    await first.press("r");
    await first.title(/Name this replay/);
    await first.page.keyboard.type("present");
    await first.press("Enter");
    await second.title(/Replays - present/);
    await second.press("Delete");
    await second.title(/Delete this replay/);
    await second.press("Enter");
    await first.title(/Replays$/);
    await first.storedPaths(/^replays/, []);
  });

  test("options changed in each both hold, even if neither had heard of the other's", async (t) => {
    const first = await open(t, TITLE);
    const second = await first.another(TITLE, holdWrites);
    for (const tab of [first, second]) await tab.choose("Options", /Options/);
    await second.press("ArrowDown", "ArrowRight");
    await first.press("ArrowDown", "ArrowDown", "ArrowRight");
    await first.until(() => first.stored("/home/settings.json"), /"light"/);
    await second.page.evaluate(() => window.release());
    await first.until(() => first.stored("/home/settings.json"), /"fast"[^]*"light"/);
    await second.page.locator("html[data-theme=light]").waitFor({ state: "attached" });
  });
});

describe("closing", () => {
  test("a stroke outlasts its tab, however soon that is closed", async (t) => {
    const keeper = await open(t, TITLE);
    for (let round = 1; round <= 6; round++) {
      const tab = await keeper.another(TITLE);
      await tab.choose("Make a level", /\(new\)/);
      await tab.press("Space", "ArrowUp", "Space");
      await tab.page.close({ runBeforeUnload: true });
      await keeper.page.reload();
      await keeper.until(() => wallsIn(keeper, round === 1 ? "my_level" : `my_level_${round}`), /^2$/);
    }
    await keeper.storedPaths(/^drafts|_\d_2/, []);
  });

  test("what the storage had refused is stored by the next page", async (t) => {
    const keeper = await open(t, TITLE);
    const tab = await keeper.another(TITLE, holdWrites);
    await tab.choose("Make a level", /\(new\)/);
    await tab.press("Space");
    await tab.title(/\(not saved\)/);
    const question = tab.page.waitForEvent("dialog");
    await tab.page.close({ runBeforeUnload: true });
    await Promise.all([tab.page.waitForEvent("close"), (await question).accept()]);
    await keeper.page.reload();
    await keeper.until(() => wallsIn(keeper, "my_level"), /^1$/);
  });

  test("it asks first if a write is under way and cannot be left for the next page", async (t) => {
    const keeper = await open(t, TITLE);
    const tab = await keeper.another(TITLE);
    await tab.choose("Make a level", /\(new\)/);
    await tab.page.evaluate(() => {
      Object.defineProperty(IDBTransaction.prototype, "oncomplete", { set() {} });
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await tab.press("Space");
    await tab.title(/\(saving\)/);
    const question = tab.page.waitForEvent("dialog");
    await tab.page.close({ runBeforeUnload: true });
    assert.equal((await question).type(), "beforeunload");
    await Promise.all([tab.page.waitForEvent("close"), (await question).accept()]);
  });
});

/** Runs in the page, and writes to another database until the browser refuses. */
async function fillStorage() {
  const request = indexedDB.open("filler");
  request.onupgradeneeded = () => request.result.createObjectStore("junk", { autoIncrement: true });
  await new Promise((opened) => (request.onsuccess = opened));
  const add = () =>
    new Promise((resolve) => {
      const transaction = request.result.transaction("junk", "readwrite");
      transaction.objectStore("junk").add(crypto.getRandomValues(new Uint8Array(65_000)));
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  while (await add());
}

describe("a storage that fails", () => {
  test("a rename while it is full keeps the old file, shows, and is stored once there is room", async (t) => {
    const origin = await serve(t, { "/": TITLE });
    const tab = await open(t, "about:blank");
    const devtools = await tab.page.context().newCDPSession(tab.page);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 2_000_000 });
    await tab.go(`${origin}/`);
    await tab.title(/Title/);
    const text = `// ${randomBytes(150_000).toString("base64")}\n${corner()}`;
    await tab.putStored([{ path: "/home/levels/corner.ron", text }]);
    await tab.page.reload();
    await tab.choose("Levels", /Levels/);
    await tab.press("ArrowLeft");
    await tab.title(/Levels - Corner/);
    await tab.press("e");
    await tab.title(/Editor - Corner \(saved\)/);
    await tab.page.evaluate(fillStorage);
    await tab.press("a", "Enter");
    await tab.page.keyboard.type("nook");
    await tab.press("Enter");
    await tab.title(/\(not saved\)/);
    await tab.alert(/storage is full/);
    await tab.storedPaths(/^levels/, ["levels/corner.ron"]);

    await devtools.send("Storage.overrideQuotaForOrigin", { origin });
    await tab.title(/\(saved\)/);
    await tab.alert(/^$/);
    await tab.storedPaths(/^levels/, ["levels/nook.ron"]);
  });

  test("a connection that has closed is opened again", async (t) => {
    const tab = await open(t, TITLE, DESKTOP, () => {
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (...args) {
        window.database = this;
        return transaction.apply(this, args);
      };
    });
    await tab.choose("Make a level", /\(new\)/);
    await tab.page.evaluate(() => window.database.close());
    await tab.press("Space");
    await tab.title(/\(saved\)/);
    assert.equal(await wallsIn(tab, "my_level"), "1");
  });

  test("a game that is played before a slow storage has answered joins what was stored", async (t) => {
    const first = await open(t, CORNER);
    await winCorner(first);
    await first.until(() => first.stored("/home/scores.json"), /"ticks": 2/);
    const late = await first.another(CORNER, () => {
      const { set } = Object.getOwnPropertyDescriptor(IDBRequest.prototype, "onsuccess");
      const released = new Promise((resolve) => (window.release = resolve));
      Object.defineProperty(IDBOpenDBRequest.prototype, "onsuccess", {
        set(listener) {
          set.call(this, (event) => released.then(() => listener(event)));
        },
      });
    });
    await late.title(/Corner \(ready\)/);
    await late.press("ArrowUp", "ArrowRight", "ArrowDown", "ArrowDown");
    await late.title(/\(won/);
    await late.page.evaluate(() => window.release());
    await first.until(() => first.stored("/home/scores.json"), /"ticks": 2[^]*"ticks": 4/);
    await first.storedPaths(/^levels/, ["levels/corner.pack"]);
  });
});

describe("what is received", () => {
  test("two answers of one name are both kept, each once", async (t) => {
    const pages = [QUICK, SLOW].map((text, index) => {
      fs.mkdirSync(sandbox.path(`friend${index}`));
      sandbox.write(`friend${index}/corner.replay`, text);
      sandbox.run("export", `friend${index}/corner.replay`, "-o", `answer${index}.html`);
      return sandbox.path(`answer${index}.html`);
    });
    const tab = await open(t, TITLE);
    for (const [page, ticks] of [[pages[0], 2], [pages[1], 4], [pages[0], 2], [pages[1], 4]]) {
      await tab.go(page);
      await tab.title(new RegExp(`tick ${ticks}; verified`));
    }
    await tab.storedPaths(/^replays/, ["replays/corner.replay", "replays/corner_2.replay"]);
  });

  test("a link's replay is there after a restart", async (t) => {
    const site = await serve(t, { "/": TITLE });
    const tab = await open(t, `${site}/#replay=${zlib.deflateSync(SLOW).toString("base64url")}`);
    await tab.title(/tick 4; verified/);
    await tab.go(`${site}/`);
    await tab.choose("Replays", /Replays - corner/);
    await tab.press("Enter");
    await tab.title(/tick 4; verified/);
  });

  test("levels and mods of one name do not replace each other", async (t) => {
    const tab = await open(t, TITLE);
    await tab.title(/Title/);
    for (const points of [3, 4, 3]) {
      await tab.drop({ "corner.ron": corner(`mods: ["worth"]`), "worth.lua": `function on_eat(e) e.points = ${points} end` });
      await winCorner(tab);
      await tab.status(new RegExp(`Score: ${points}`));
    }
    const files = ["corner.ron", "corner/worth.lua", "corner_2.ron", "corner_2/worth.lua"];
    await tab.storedPaths(/^(levels|scripts)/, files.map((file) => `levels/${file}`));
  });

  test("the browser is asked to persist the storage", async (t) => {
    const tab = await open(t, CORNER, DESKTOP, () => {
      navigator.storage.persist = async () => (window.wasAsked = true);
    });
    await tab.page.waitForFunction(() => window.wasAsked);
  });
});

test("the title reads no recording, and the library reads them all", async (t) => {
  const tab = await open(t, TITLE, DESKTOP, () => {
    const { get } = IDBObjectStore.prototype;
    window.fetched = new Set();
    IDBObjectStore.prototype.get = function (path) {
      window.fetched.add(path);
      return get.call(this, path);
    };
  });
  await tab.title(/Title/);
  const record = (_, index) => ({ path: `/home/replays/game_${index}.replay`, modified: index, text: QUICK });
  await tab.putStored(Array.from({ length: 300 }, record));
  await tab.page.reload();
  await tab.title(/Title/);
  assert.equal(await tab.page.evaluate(() => window.fetched.size), 0);
  await tab.choose("Replays", /Replays - game_\d+/);
  assert.equal(await tab.page.evaluate(() => window.fetched.size), 300);
});

test("the storage of the first pages opens whole, and its edits come under Yours", async (t) => {
  const records = JSON.parse(fs.readFileSync(path.join(ROOT, "tests/fixtures/formats/browser_storage_1.json")));
  const tab = await open(t, TITLE);
  await tab.title(/Title/);
  await tab.putStored(records);
  await tab.page.reload();
  await tab.storedPaths(/^(edits|drafts)/, []);
  const levels = ["01_first_light_edited", "corner_edited", "my_level", "stardust_edited"];
  await tab.storedPaths(/\.ron$/, levels.map((name) => `levels/${name}.ron`));
  assert.equal(await wallsIn(tab, "my_level"), "2");
  // The score was set before the edit that became Nook.
  await tab.choose("Hall of fame", /Nook, earlier version/);
  await tab.press("Enter");
  await tab.title(/tick 2; verified/);
});

test("the storage of version 0.3 opens with what its last tab left unsaved", async (t) => {
  const fixture = (name) => fs.readFileSync(path.join(ROOT, "tests/fixtures/formats", name), "utf8");
  const tab = await open(t, TITLE);
  await tab.title(/Title/);
  await tab.putStored(JSON.parse(fixture("browser_storage_1_with_writers.json")));
  await tab.page.evaluate((queue) => localStorage.setItem("moonsnake-unsaved-1-2", queue), fixture("unsaved_changes_1.json"));
  await tab.page.reload();
  await tab.storedPaths(/\.ron$/, ["levels/added.ron", "levels/changed.ron"]);
  assert.equal(await tab.stored("/home/levels/added.ron"), "蛇");
  assert.equal(await tab.stored("/home/levels/changed.ron"), "new");
  await tab.until(() => tab.stored("/home/settings.json"), /"volume": 60/);
});

test("a backup brings everything to another browser and to the desktop", async (t) => {
  const tab = await open(t, CORNER);
  await winCorner(tab);
  await tab.until(() => tab.stored("/home/scores.json"), /"ticks": 2/);
  await tab.go(TITLE);
  await tab.choose("Options", /Options/);
  await tab.press("End");
  const backup = await tab.download(sandbox, () => tab.press("Enter"));

  const other = await open(t, TITLE);
  await other.title(/Title/);
  await other.pick(backup);
  await other.title(/Backup restored/);
  await other.press("Enter");
  await other.until(() => other.stored("/home/scores.json"), /"ticks": 2/);
  await other.choose("Hall of fame", /Corner/);
  await other.press("Enter");
  await other.title(/tick 2; verified/);

  sandbox.run(backup);
  assert.equal(sandbox.read("home/levels/corner.pack"), await tab.stored("/home/levels/corner.pack"));
});
