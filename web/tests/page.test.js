import assert from "node:assert/strict";
import path from "node:path";
import { describe, test } from "node:test";
import zlib from "node:zlib";
import { corner, DESKTOP, PHONE, ROOT, serve, setUp, Tab, winCorner } from "./support.js";

const { browser, sandbox, open } = await setUp();

sandbox.write("corner.ron", corner());
sandbox.run("run", "corner.ron", "--moves", "URDD", "--record", "slow.replay");
const SLOW = sandbox.export("slow.replay");
/** Never ends. */
const LOOP = sandbox.write("loop.ron", `Level(name: "Loop", map: ["....", ".>..", "...."], wrap: true, food: 0)`);

async function assertSays(message, ...how) {
  const tab = await Tab.open(browser, ...how);
  await tab.status(message).finally(() => tab.close());
}

function assertPlays(file, expected) {
  const verdict = sandbox.verify(file);
  const { status, outcome, ticks } = verdict;
  assert.deepEqual({ status, outcome, ticks, score: verdict.snakes[0].score }, { status: "ok", ...expected });
}

const WON = { outcome: "won", ticks: 2, score: 1 };

describe("watching", () => {
  test("keys and the mouse seek, and nothing is drawn while it stands still", async (t) => {
    const tab = await open(t, sandbox.export("bot_five_mods"));
    const { ticks } = sandbox.verify("bot_five_mods");
    await tab.status(/^Verified/);
    await tab.press("End");
    await tab.title(new RegExp(`tick ${ticks}; verified`));
    await tab.press("Home", "ArrowLeft", "Shift+ArrowRight", "ArrowRight");
    await tab.title(/tick 11;/);
    await tab.page.mouse.click(580, 595);
    const [, tick] = await tab.title(/tick (\d{3});/);
    assert.ok(Math.abs(tick / ticks - 0.5) < 0.1, tick);
    await tab.rest(60);
  });

  test("the top line shows a verdict, but not what the picture says anyway", async (t) => {
    const tab = await open(t, SLOW);
    const opacity = () => tab.page.getByRole("status").evaluate((it) => getComputedStyle(it).opacity);
    await tab.status(/^Verified/);
    assert.equal(await opacity(), "1");
    await tab.press("g");
    await tab.status(/ready/);
    assert.equal(await opacity(), "0");
  });

  test("it shows the licences of what it holds, and only those", async (t) => {
    const tab = await open(t, SLOW);
    await tab.page.getByRole("button", { name: "Licences" }).click();
    const text = await tab.page.getByText("Lua.org, PUC-Rio").textContent();
    for (const words of ["UBUNTU FONT LICENCE", "wasi-libc", "tiny-skia"]) assert.ok(text.includes(words), words);
    assert.ok(!text.includes("miniaudio"));
    await tab.press("Escape");
    await tab.page.getByRole("dialog").waitFor({ state: "hidden" });
  });

  test("a bite is heard", async (t) => {
    const tab = await open(t, SLOW, DESKTOP, () => {
      AudioBufferSourceNode.prototype.start = function () {
        window.loudest = Math.max(...this.buffer.getChannelData(0));
      };
    });
    await tab.status(/Verified/);
    await tab.press("End");
    await tab.title(/tick 4/);
    await tab.press("Space");
    await tab.page.waitForFunction(() => window.loudest > 0.01);
  });
});

describe("answering", () => {
  test("a race by keys gives a replay, a page and a GIF", async (t) => {
    const tab = await open(t, SLOW);
    await tab.status(/Verified/);
    await tab.press("g");
    await winCorner(tab);
    assertPlays(await tab.download(sandbox, () => tab.sendAs("Luna", "c")), WON);
    const gif = await tab.download(sandbox, () => tab.press("e"));
    assert.match(sandbox.read(gif), /^GIF89a/);

    const page = await tab.download(sandbox, () => tab.press("f"));
    assertPlays(page, WON);
    const answer = await open(t, page);
    await answer.title(/tick 2; verified/);
    await answer.status(/Luna/);
    assertPlays(await answer.download(sandbox, () => answer.press("f")), WON);
  });

  test("answers that are dropped together all join the hall of fame", async (t) => {
    const tab = await open(t, sandbox.export());
    await tab.title(/Title/);
    const from = (name) => sandbox.read("slow.replay").replace(`Person("")`, `Person("${name}")`);
    await tab.drop({ "a.replay": from("Ann"), "b.replay": from("Bo"), "c.replay": from("Ann"), "d.replay": from("Cy") });
    const [scores] = await tab.until(() => tab.stored("/home/scores.json"), /^[^]*"Cy"/);
    assert.deepEqual(Array.from(scores.matchAll(/"player": "(\w+)"/g), (it) => it[1]), ["Ann", "Bo", "Cy"]);
    await tab.status(/Verified/);
    await tab.press("h");
    await tab.title(/Hall of fame/);
    await tab.press("g");
    await tab.title(/Corner \(ready\)/);
  });

  test("a take-over keeps the moves so far", async (t) => {
    const tab = await open(t, SLOW);
    await tab.status(/Verified/);
    await tab.press("End", "ArrowLeft");
    await tab.title(/tick 3;/);
    await tab.press("t");
    await tab.title(/Corner \((paused|ready)/);
    await tab.press("ArrowDown");
    await tab.title(/\(won\)/);
    assertPlays(await tab.download(sandbox, () => tab.sendAs("", "c")), { ...WON, ticks: 4 });
  });

  test("a race by touch, on a sharp picture", async (t) => {
    const tab = await open(t, SLOW, PHONE);
    await tab.title(/verified/);
    assert.deepEqual(await tab.page.locator("canvas").evaluate((it) => [it.width, it.height]), [1170, 2340]);
    const [race, saveReplay] = [[50, 668], [105, 805]];
    await tab.touch(race);
    await tab.title(/Corner \(ready\)/);
    await tab.touch([100, 300], [130, 302], [160, 304]);
    await tab.touch([100, 300], [102, 330], [104, 360]);
    await tab.title(/\(won: you win the race/);
    await tab.touch(saveReplay);
    await tab.status(/What is your name/);
    assertPlays(await tab.download(sandbox, () => tab.press("Enter")), WON);
  });

  test("a served page copies a link that opens the replay", async (t) => {
    const asked = [];
    const site = await serve(t, { "/slow": SLOW, "/title": sandbox.export() }, asked);
    const tab = await open(t, `${site}/slow`, { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
    await tab.title(/verified/);
    await tab.click("Copy link");
    await tab.status(/copied/);
    const link = (await tab.page.evaluate(() => navigator.clipboard.readText())).replace("/slow", "/title");
    const packed = Buffer.from(link.split("#replay=")[1], "base64url");
    assert.equal(zlib.inflateSync(packed).toString(), sandbox.read("slow.replay"));
    await (await open(t, link)).title(/tick 4; verified/);
    await assertSays(/link is damaged/, link.slice(0, -20));
    assert.deepEqual(asked, ["/slow", "/title", "/title"]);
  });
});

describe("playing", () => {
  test("a score, and the name put to it, outlast a reload", async (t) => {
    const tab = await open(t, sandbox.export("corner.ron"));
    await winCorner(tab);
    await tab.press("h");
    await tab.title(/Hall of fame/);
    await tab.page.keyboard.type("Zoë 22");
    await tab.press("Backspace", "Enter");
    await tab.until(() => tab.stored("/home/scores.json"), /"Zoë 2"/);
    await tab.page.reload();
    await tab.title(/ready/);
    await tab.press("Escape", ...Array(7).fill("ArrowDown"), "Enter");
    await tab.title(/Hall of fame/);
    await tab.press("Enter");
    await tab.title(/Replay corner.*tick 2; verified/);
  });

  test("the frozen page of a level still opens on it", async (t) => {
    const tab = await open(t, SLOW);
    await tab.status(/Verified/);
    await tab.pick(path.join(ROOT, "tests/fixtures/formats/level_page.html"));
    await tab.title(/Café <b> \(ready\)/);
    await tab.press("ArrowRight", "ArrowDown");
    await tab.status(/Score: 7/);
  });

  test("the game goes on where storage is refused", async (t) => {
    const tab = await open(t, sandbox.export("corner.ron"), DESKTOP, () => {
      indexedDB.open = () => {
        throw new DOMException("refused", "SecurityError");
      };
    });
    await winCorner(tab);
    await tab.alert(/^Not saved: this browser refuses/);
  });

  test("steering keys do not scroll, and a hidden tab pauses", async (t) => {
    const tab = await open(t, sandbox.export(LOOP));
    await tab.title(/ready/);
    await tab.page.evaluate(() => {
      window.kept = [];
      addEventListener("keydown", (event) => window.kept.push(event.defaultPrevented));
    });
    await tab.press("ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft", "Space");
    assert.deepEqual(await tab.page.evaluate(() => window.kept), Array(5).fill(true));
    await tab.title(/Loop$/);
    await tab.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await tab.title(/paused/);
    await tab.rest();
  });

  test("a level and its mod are dropped together, and the action has a button", async (t) => {
    const tab = await open(t, sandbox.export(), PHONE);
    await tab.title(/Title/);
    const files = { "corner.ron": corner(`mods: ["wish"]`), "wish.lua": "function on_action() game.win() end" };
    await tab.drop(files);
    await tab.title(/Corner \(ready\)/);
    await tab.touch([195, 720]);
    await tab.title(/\(won\)/);
  });
});

describe("a stranger's page", () => {
  test("names and sources stay text", async (t) => {
    const markup = "</script><!--<script>window.ran=1</script><img src=x onerror=ran=1> /* MODULE */ $&";
    const lua = `-- ${markup}\nfunction on_eat() error("${markup}") end`;
    sandbox.write("markup.lua", lua);
    sandbox.write("markup.ron", corner(`mods: ["markup"]`).replace("Corner", () => markup));
    sandbox.attempt("run", "markup.ron", "--moves", "RD", "--record", "markup.replay");
    const first = await open(t, sandbox.export("markup.replay"));
    await first.status(/Verified/);
    const tab = await open(t, await first.download(sandbox, () => first.press("f")));
    const [status] = await tab.status(/^Verified.*/);
    assert.ok(status.endsWith(markup), status);
    await tab.click("Mod");
    await tab.until(() => tab.sourceText(), /on_eat/);
    assert.equal((await tab.sourceText()).trim(), lua);
    await tab.page.locator("canvas").press("g");
    await tab.title(/ready/);
    assert.equal(await tab.page.title(), `Moonsnake - ${markup} (ready)`);
    assert.deepEqual(await tab.page.evaluate(() => [window.ran, document.querySelectorAll("img:not(#image)").length]), [undefined, 0]);
  });

  test("a stuck mod is named while the page answers, and leaving ends its worker", async (t) => {
    const tab = await open(t, sandbox.export("corner.ron"));
    await tab.title(/ready/);
    const stuck = sandbox.write("stuck.lua", `function on_tick()\n  ("a"):rep(1000000):find(".-.-.-b")\nend`);
    await tab.pick(stuck);
    await tab.title(/Box \(ready\)/i);
    await tab.press("ArrowUp");
    await tab.title(/Box$/i);
    await tab.status(/stuck\.lua:2: past the limit of 5 seconds/);

    await tab.press("r");
    await tab.title(/ready/);
    await tab.press("ArrowUp");
    await tab.press("p");
    await tab.title(/paused/);
    const ended = Promise.any(tab.page.workers().map((worker) => new Promise((done) => worker.once("close", done))));
    await tab.press("Escape");
    await tab.title(/Corner/);
    await ended;
  });

  test("the policy forbids any request", async (t) => {
    const tab = await open(t, SLOW);
    await tab.status(/Verified/);
    const directive = await tab.page.evaluate(
      () =>
        new Promise((done) => {
          addEventListener("securitypolicyviolation", (event) => done(event.effectiveDirective));
          fetch("data:,text").then(() => done("nothing"), () => {});
        }),
    );
    assert.equal(directive, "connect-src");
    tab.faults = tab.faults.filter((fault) => !fault.includes("data:,text"));
  });

  test("damage gets a plain message", async (t) => {
    const whole = sandbox.read(SLOW);
    for (const [page, message] of [
      [whole.slice(0, whole.length / 2), /the file is cut short/],
      [whole.replace(/(id="module">.{5000}).{8}/, "$1"), /This page is damaged/],
      [whole.replace(/(id="bundled">.{5000}).{8}/, "$1"), /This page is damaged/],
      [whole.replace('"opens"', "opens"), /this page is damaged/],
      [whole.replace('"version":1', '"version":99'), /version 99/],
      [whole.replace("1 up", "1 upp"), /slow\.replay:\d+.*upp/],
    ]) {
      await assertSays(message, sandbox.write("damaged.html", page));
    }
    const tab = await open(t, SLOW);
    await tab.title(/verified/);
    await tab.pick(sandbox.write("notes.txt", "Dear all"));
    await tab.status(/notes\.txt: this is not a replay/);
    await tab.pick(sandbox.export());
    await tab.status(/title\.html: this page holds no game/);
  });

  test("a browser that lacks something is told what", async () => {
    await assertSays(/it lacks WebAssembly/, SLOW, DESKTOP, () => delete window.WebAssembly);
    await assertSays(/it lacks Worker/, SLOW, DESKTOP, () => delete window.Worker);
  });
});
