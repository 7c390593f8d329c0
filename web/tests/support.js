// The binary, a folder to run it in, and Chromium to open what it exports.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
/** Only a failure waits this long. */
export const PATIENCE_MS = Number(process.env.MOONSNAKE_PATIENCE_MS ?? 60_000);

export class Sandbox {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "moonsnake-"));

  constructor(binary = path.join(ROOT, "target/debug/moonsnake")) {
    this.binary = process.env.MOONSNAKE ?? binary;
    process.on("exit", () => fs.rmSync(this.folder, { recursive: true }));
  }

  path(name) {
    return path.resolve(this.folder, name);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  write(name, text) {
    fs.writeFileSync(this.path(name), text);
    return this.path(name);
  }

  attempt(...args) {
    const env = { ...process.env, MOONSNAKE_HOME: this.path("home") };
    const run = spawnSync(this.binary, args, { cwd: this.folder, env, encoding: "utf8" });
    assert.ifError(run.error);
    return run;
  }

  run(...args) {
    const { status, stdout, stderr } = this.attempt(...args);
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  verify(file) {
    return JSON.parse(this.attempt("verify", "--json", file).stdout);
  }

  /** The path of a page that opens on a replay or a level, or else on the title. */
  export(...given) {
    const page = this.path(`${path.parse(given[0] ?? "title").name}.html`);
    this.run("export", ...given, "-o", page);
    return page;
  }
}

/** Gives the path of the first of these programs that is installed. */
export function onPath(...names) {
  const places = names.flatMap((name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)));
  const found = places.find(fs.existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

export function launchOptions() {
  const executablePath = onPath("chromium");
  // With no graphics card, the one that Chromium emulates would take most of the processor.
  return { executablePath, args: ["--disable-gpu"] };
}

export const launch = () => chromium.launch(launchOptions());

/** What a file of tests shares. `open` gives a tab that is closed when the test `t` ends. */
export async function setUp() {
  const browser = await launch();
  after(() => browser.close());
  const open = async (t, ...how) => {
    const tab = await Tab.open(browser, ...how);
    t.after(() => tab.close());
    return tab;
  };
  return { browser, sandbox: new Sandbox(), open };
}

/** Serves pages on this machine until the test `t` ends, and gives the site's address. */
export async function serve(t, pages, asked = []) {
  const server = http.createServer((request, response) => {
    asked.push(request.url);
    if (!pages[request.url]) return response.writeHead(404).end();
    response.setHeader("Content-Type", "text/html").end(fs.readFileSync(pages[request.url]));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Serves a page inside a frame with these attributes, as a game site does, and gives that site's address. */
export async function serveInFrame(t, sandbox, page, attributes) {
  const game = await serve(t, { "/game": page });
  const markup = `<!doctype html><link rel="icon" href="data:,"><iframe ${attributes} width="700" height="420" src="${game}/game"></iframe>`;
  const site = sandbox.write(`site-${new URL(game).port}.html`, markup);
  return `${await serve(t, { "/site": site })}/site`;
}

/** Won by a step right and a step down. It has no clock, so a slow machine plays it alike. */
export const corner = (fields = "") =>
  `Level(name: "Corner", map: ["....", ".>..", "..*.", "...."], turn_based: true, goal: Eat(1), ${fields})`;

export async function winCorner(tab, name = "Corner") {
  await tab.title(new RegExp(`${name} \\(ready\\)`));
  await tab.press("ArrowRight", "ArrowDown");
  await tab.title(/\(won/);
}

const TITLE_ROWS = ["Play", "Levels", "Daily game", "Match", "Make a level", "Mods", "Replays", "Hall of fame", "Options"];

/** One tab. Unless it comes from `another`, it has a browser profile of its own. */
export class Tab {
  /** What no page may cause: requests, breaches of its policy, and errors that nothing caught. */
  faults = [];

  /** `place` is a path or an address. `prepare` runs in the page before its own script. */
  static async open(browser, place, device = DESKTOP, prepare = () => {}) {
    const [tab, context] = [new Tab(), await browser.newContext(device)];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("request", (request) => {
      if (!request.isNavigationRequest() && !request.url().startsWith("blob:")) tab.faults.push(request.url());
    });
    return tab.#load(context, place, prepare);
  }

  /** Opens a second tab that shares this one's storage. It is closed along with this one. */
  another(place, prepare = () => {}) {
    return Object.assign(new Tab(), { faults: this.faults }).#load(this.page.context(), place, prepare);
  }

  async #load(context, place, prepare) {
    const page = (this.page = await context.newPage());
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (message) => /Content Security|panicked/.test(message.text()) && this.faults.push(message.text()));
    await page.addInitScript(countPictures);
    await page.addInitScript(prepare);
    await this.go(place);
    return this;
  }

  go(place) {
    return this.page.goto(/^(http|about):/.test(place) ? place : pathToFileURL(place).href);
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  /** Chooses a row of the title, and waits for the screen that it opens. */
  async choose(row, title) {
    await this.title(/Title/);
    await this.press("Home", ...Array(TITLE_ROWS.indexOf(row)).fill("ArrowDown"), "Enter");
    return this.title(title);
  }

  /** The pane's code editor. */
  get source() {
    return this.page.getByRole("textbox", { name: "Source" });
  }

  /** Types over all of its text. */
  async setSource(text) {
    await this.source.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** The lines of it that are drawn, which for a short file is all of them. */
  async sourceText() {
    return (await this.source.locator(".cm-line").allTextContents()).join("\n");
  }

  /** Waits until the pane underlines exactly this text, as an `error` or a `warning`. */
  underlined(severity, pattern) {
    return this.until(async () => (await this.page.locator(`.cm-lintRange-${severity}`).allTextContents()).join(""), pattern);
  }

  /** Picks an item of the pane's File menu. */
  async fileMenu(item) {
    await this.click("File");
    await this.click(item);
  }

  /** Waits for the line that reports a storage error. */
  alert(pattern) {
    return this.until(() => this.page.locator("[role=alert]").textContent(), pattern);
  }

  /** Waits until what `read` gives matches, and gives the match. */
  async until(read, pattern) {
    const deadline = Date.now() + PATIENCE_MS;
    let text;
    while (!pattern.test((text = await read())) && Date.now() < deadline) await this.page.waitForTimeout(15);
    assert.match(text, pattern);
    return text.match(pattern);
  }

  status(pattern) {
    return this.until(() => this.page.getByRole("status").textContent(), pattern);
  }

  /** Also waits for the picture, which tells the game where a finger lands. */
  async title(pattern) {
    const match = await this.until(() => this.page.title(), pattern);
    await this.frames(2);
    return match;
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  pictures() {
    return this.page.evaluate(() => window.pictures);
  }

  /** Waits for `frames` of the display in a row in which nothing is drawn. */
  rest(frames = 20) {
    const drawn = async () => {
      const before = await this.pictures();
      await this.frames(frames);
      return `${(await this.pictures()) - before} drawn`;
    };
    return this.until(drawn, /^0 drawn/);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses a key that sends the first game, and answers the question that then comes. */
  async sendAs(name, key) {
    await this.press(key);
    await this.status(/What is your name/);
    await this.page.keyboard.type(name);
    await this.press("Enter");
  }

  /** Puts a finger on the first point, moves it through the rest, and lifts it. */
  async touch(...points) {
    this.input ??= await this.page.context().newCDPSession(this.page);
    const send = (type, touchPoints) => this.input.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (const [at, [x, y]] of points.entries()) await send(at === 0 ? "touchStart" : "touchMove", [{ x, y }]);
    await send("touchEnd", []);
  }

  /** The path and text of each file in the browser's storage, by the names that released pages use. */
  storedFiles() {
    const read = () =>
      new Promise((done) => {
        indexedDB.open("moonsnake", 1).onsuccess = ({ target }) => {
          const all = target.result.transaction("files").objectStore("files").getAll();
          all.onsuccess = () => done(all.result.map(({ path, bytes }) => ({ path, text: new TextDecoder().decode(bytes) })));
        };
      });
    return this.page.evaluate(read);
  }

  /** The text of one of them; empty if it is not there. */
  async stored(path) {
    return (await this.storedFiles()).find((file) => file.path === path)?.text ?? "";
  }

  /** Waits until the stored paths that match `pattern` are exactly these, less `/home/`. */
  async storedPaths(pattern, expected) {
    const read = async () => (await this.storedFiles()).map(({ path }) => path.slice(6)).filter((path) => pattern.test(path));
    const escaped = expected.join(" ").replace(/[.*+?^$()[\]\\|]/g, "\\$&");
    await this.until(async () => (await read()).join(" "), new RegExp(`^${escaped}$`));
  }

  /** Puts records of the form `{ path, text }` into the storage, as a released page would. */
  putStored(records) {
    const put = (records) =>
      new Promise((done, fail) => {
        indexedDB.open("moonsnake", 1).onsuccess = ({ target }) => {
          const transaction = target.result.transaction("files", "readwrite");
          for (const { path, modified = 1, text, ...rest } of records) {
            transaction.objectStore("files").put({ path, modified, ...rest, bytes: new TextEncoder().encode(text) });
          }
          transaction.oncomplete = () => done();
          transaction.onabort = () => fail(transaction.error);
        };
      });
    return this.page.evaluate(put, records);
  }

  /** Drops files, given as texts by name. */
  drop(files) {
    return this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, files);
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  pick(...files) {
    return this.page.locator("#picker").setInputFiles(files);
  }

  /** Gives the path in `sandbox` of the file that `act` makes the page download. */
  async download(sandbox, act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const file = sandbox.path(`downloads/${download.suggestedFilename()}`);
    await download.saveAs(file);
    return file;
  }
}

/** Counts the frames that the module draws, including those that change no pixel. */
function countPictures() {
  const { instantiate } = WebAssembly;
  window.pictures = 0;
  WebAssembly.instantiate = async (...args) => {
    const { exports } = await instantiate(...args);
    const draw = (width, height) => {
      window.pictures += 1;
      exports.draw(width, height);
    };
    return { exports: { ...exports, draw } };
  };
}
