// Drives Chromium, Firefox and WebKit alike, through WebDriver. Playwright, which the other tests
// use, needs builds of its own of the last two.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onPath, PATIENCE_MS } from "./support.js";

const AS_ROOT = process.getuid?.() === 0;
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** WebDriver's names for the keys that do not type. */
export const KEYS = { Enter: "\ue007", Escape: "\ue00c", Right: "\ue014", Down: "\ue015", Control: "\ue009" };

const ENGINES = {
  Chromium: {
    driver: "chromedriver",
    capabilities: () => {
      const args = ["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update"];
      return { "goog:chromeOptions": { binary: onPath("chromium"), args: AS_ROOT ? [...args, "--no-sandbox"] : args } };
    },
  },
  Firefox: {
    driver: "geckodriver",
    capabilities: () => ({ "moz:firefoxOptions": { binary: fs.realpathSync(onPath("firefox-esr", "firefox")), args: ["-headless"] } }),
  },
  WebKit: {
    driver: "WebKitWebDriver",
    needsDisplay: true,
    // WebKit compiles a function once it has run often, which would hide the faults of its interpreter.
    env: { JSC_thresholdForBBQOptimizeAfterWarmUp: "100000000", WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    capabilities: () => ({}),
  },
};

export const ENGINE_NAMES = Object.keys(ENGINES);

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** Waits until what `read` gives matches, and gives the match. */
export async function until(read, pattern) {
  const deadline = Date.now() + PATIENCE_MS;
  let text;
  while (!pattern.test((text = String(await read()))) && Date.now() < deadline) await sleep(40);
  assert.match(text, pattern);
  return text.match(pattern);
}

/** Runs in the page. It also looks inside the code editor, which has a shadow root. */
function find(selector) {
  return document.querySelector(selector) ?? document.querySelector("#source").shadowRoot?.querySelector(selector);
}

/** One browser, with one window and a home folder of its own. */
export class Browser {
  #home = fs.mkdtempSync(path.join(os.tmpdir(), "moonsnake-browser-"));
  #processes = [];
  #address;
  #hasSession = false;

  async start(name) {
    const { driver, capabilities, needsDisplay, env = {} } = ENGINES[name];
    const display = needsDisplay ? { DISPLAY: await this.#startDisplay() } : {};
    const port = await freePort();
    const options = { env: { PATH: process.env.PATH, HOME: this.#home, ...display, ...env }, stdio: "ignore" };
    this.#processes.push(spawn(onPath(driver), [`--port=${port}`], options));
    this.#address = `http://127.0.0.1:${port}`;
    await until(() => this.#request("GET", "/status").then(() => "listening", String), /^listening/);
    const { sessionId } = await this.#request("POST", "/session", { capabilities: { alwaysMatch: capabilities() } });
    this.#address += `/session/${sessionId}`;
    this.#hasSession = true;
    await this.#request("POST", "/timeouts", { script: 4 * PATIENCE_MS });
  }

  async #startDisplay() {
    const server = spawn(onPath("Xvfb"), ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"], { stdio: ["ignore", "pipe", "ignore"] });
    this.#processes.push(server);
    return `:${String(await once(server.stdout, "data")).trim()}`;
  }

  async close() {
    if (this.#hasSession) await this.#request("DELETE", "").catch(() => {});
    for (const child of this.#processes.toReversed()) {
      if (child.kill()) await once(child, "exit");
    }
    fs.rmSync(this.#home, { recursive: true, force: true, maxRetries: 5 });
  }

  async #request(method, route, body) {
    const response = await fetch(this.#address + route, { method, headers: { "Content-Type": "application/json" }, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${value.error}: ${value.message}`);
    return value;
  }

  go(url) {
    return this.#request("POST", "/url", { url });
  }

  /** Later commands go to the page's first frame. */
  enterFrame() {
    return this.#request("POST", "/frame", { id: 0 });
  }

  /** Runs a function in the page, and gives its result. */
  evaluate(work, ...args) {
    return this.#request("POST", "/execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  title(pattern) {
    return until(() => this.evaluate(() => document.title), pattern);
  }

  /** Waits for the text of an element. */
  text(selector, pattern) {
    return until(() => this.evaluate(`(selector) => (${find})(selector)?.textContent`, selector), pattern);
  }

  async click(selector) {
    const found = await this.evaluate(find, selector);
    await this.#request("POST", `/element/${found[ELEMENT]}/click`, {});
  }

  /** Presses each key in turn. A list of keys is held together. */
  press(...keys) {
    const stroke = (held) => [...held.map((value) => ({ type: "keyDown", value })), ...held.toReversed().map((value) => ({ type: "keyUp", value }))];
    const actions = keys.flatMap((key) => stroke([key].flat()));
    return this.#request("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }
}
