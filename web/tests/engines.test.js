// What must work in every browser engine. MOONSNAKE_ENGINES=Firefox,WebKit runs only those.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import zlib from "node:zlib";
import { corner, ROOT, Sandbox, serve, serveInFrame } from "./support.js";
import { Browser, ENGINE_NAMES, KEYS, until } from "./webdriver.js";

const sandbox = new Sandbox();

sandbox.write(
  "jumps.lua",
  `local resume = coroutine.wrap(function() while true do coroutine.yield() end end)
  function on_tick() resume() pcall(error) end`,
);
/** Its mod yields and catches an error on every tick. */
const CORNER = sandbox.export(sandbox.write("corner.ron", corner(`mods: ["jumps"]`)));

const whole = fs.readFileSync(path.join(ROOT, "replays/bot_portals.replay"), "utf8");
const REPLAYS = [
  sandbox.write("cut.replay", whole.split("\n").slice(0, -8).join("\n")),
  sandbox.write("altered.replay", whole.replace(/seed: \d+/, "seed: 987")),
  ...["replays", "tests/fixtures"].map((folder) => path.join(ROOT, folder)),
];
const VERDICTS = sandbox.attempt("verify", "--json", ...REPLAYS).stdout.trim().split("\n").map(JSON.parse);

/** Runs in the page. Opens a replay over a game that is ready, and gives the verdict. */
async function verdictOf(name, base64) {
  const status = document.querySelector("#status");
  const statusMatches = async (pattern) => {
    while (!pattern.test(status.textContent)) await new Promise((later) => setTimeout(later, 5));
    return status.textContent;
  };
  await statusMatches(/ready/);
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
  const picker = Object.assign(document.querySelector("#picker"), { files: dataTransfer.files });
  picker.dispatchEvent(new Event("change"));
  const verdict = await statusMatches(/^(?!Loading|.*ready)/);
  dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", code: "Escape" }));
  return verdict;
}

function defineTests(engine) {
  const browser = new Browser();
  before(() => browser.start(engine));
  after(() => browser.close());

  const winCorner = async () => {
    await browser.title(/Corner \(ready\)/);
    await browser.click("canvas");
    await browser.press(KEYS.Right, KEYS.Down);
    await browser.title(/\(won/);
  };
  const winInFrame = async (t, permissions) => {
    await browser.go(await serveInFrame(t, sandbox, CORNER, `sandbox="${permissions}"`));
    await browser.enterFrame();
    await winCorner();
  };
  const assertCopiesLink = async () => {
    await browser.click("#link");
    const [asksForName] = await browser.text("#status", /What is your name|(?=The link is copied)/);
    if (asksForName) await browser.press(KEYS.Enter);
    await browser.text("#status", /The link is copied/);
    await browser.evaluate(() => document.body.prepend(Object.assign(document.createElement("input"), { id: "pasted", onkeydown: (event) => event.stopPropagation() })));
    await browser.click("#pasted");
    await browser.press([KEYS.Control, "v"]);
    const [, link, packed] = await until(() => browser.evaluate(() => document.querySelector("#pasted").value), /(.*)#replay=(.+)/);
    assert.equal(link, await browser.evaluate(() => location.href));
    const replay = sandbox.write(`${engine}.replay`, zlib.inflateSync(Buffer.from(packed, "base64url")));
    assert.equal(sandbox.verify(replay).outcome, "won");
  };

  test("every replay gets the verdict that the binary gives", async (t) => {
    assert.deepEqual(VERDICTS.slice(0, 2).map(({ status }) => status), ["incomplete", "differs"]);
    assert.ok(VERDICTS.length > 50);
    await browser.go(`${await serve(t, { "/game": CORNER })}/game`);
    // Drawing would take most of the time, so the page gets no frames, like a hidden tab.
    await browser.evaluate(() => void (window.requestAnimationFrame = () => 1));
    for (const { file, status, differs_at, error } of VERDICTS) {
      const said = await browser.evaluate(verdictOf, path.basename(file), fs.readFileSync(file, "base64"));
      const incomplete = fs.readFileSync(file, "utf8").includes("\n// stopped: ") ? "Stopped by an error" : "Unfinished";
      const words = { ok: "Verified", incomplete, differs: `differs at tick ${differs_at}`, error };
      assert.ok(said.includes(words[status]), `${file} is ${status}, but: ${said}`);
    }
  });

  test("a game is won in a sandboxed frame with no origin", (t) => winInFrame(t, "allow-scripts"));

  // The tests in each of these groups share one page, because loading it is slow.
  test("in a sandboxed frame from another origin", async (t) => {
    await winInFrame(t, "allow-scripts allow-same-origin");

    await t.test("a blocked download is not claimed", async () => {
      await browser.press("c");
      await browser.text("#status", /What is your name/);
      await browser.press(KEYS.Enter);
      await browser.text("#status", engine === "Chromium" ? /was not downloaded/ : /If no download starts/);
    });

    await t.test("the licences close", async () => {
      await browser.click("#licences");
      await browser.text("#terms[open]", /Lua\.org/);
      await browser.click("#close-terms");
      await until(() => browser.evaluate(() => document.querySelector("#terms").open), /false/);
    });

    await t.test("a link is copied", assertCopiesLink);
  });

  test("in a served page", async (t) => {
    await browser.go(`${await serve(t, { "/game": CORNER })}/game`);
    await winCorner();

    await t.test("a link is copied", assertCopiesLink);

    await t.test("a typo in the code editor is underlined, and can be undone", async () => {
      await browser.click("#mod");
      await browser.text(".cm-content", /coroutine/);
      await browser.click(".cm-content");
      await browser.press(..." oops;");
      await browser.text("#problems", /jumps\.lua, line 2: syntax error/);
      await browser.text(".cm-lintRange-error", /oops|;/);
      await browser.press([KEYS.Control, "z"]);
      await browser.text("#problems", /^$/);
    });
  });
}

// The engines run side by side, since WebKit's interpreter takes as long as the others together.
describe("engines", { concurrency: true }, () => {
  for (const engine of process.env.MOONSNAKE_ENGINES?.split(",") ?? ENGINE_NAMES) {
    describe(engine, { concurrency: false }, () => defineTests(engine));
  }
});
