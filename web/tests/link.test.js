// The encoding of links, which needs no browser.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";

const read = (name) => fs.readFileSync(new URL(name, import.meta.url), "utf8");
const location = { href: "https://example.com/", hash: "" };
const scripts = read("../script/unpacking.js") + read("../script/link.js");
const { linkTo, linkedReplay } = new Function("location", `${scripts}; return { linkTo, linkedReplay };`)(location);

async function follow(link) {
  location.hash = link.slice(link.indexOf("#"));
  return Buffer.from(await linkedReplay());
}

test("the frozen link opens as its replay", async () => {
  const replay = await follow(read("../../tests/fixtures/formats/link_1.txt").trim());
  assert.equal(replay.toString(), read("../../tests/fixtures/formats/every_field_3.replay"));
});

test("a link has up to a million characters", async () => {
  // Random bytes do not compress, and base64 takes four characters for every three.
  const replay = randomBytes(749_000);
  const link = await linkTo(replay);
  assert.ok(link.length > 998_000);
  assert.deepEqual(await follow(link), replay);
  await assert.rejects(linkTo(randomBytes(750_000)), /too large for a link/);
});

test("a link that is cut or changed anywhere never opens as another replay", async () => {
  const replay = Buffer.from(read("../../tests/fixtures/formats/every_field.replay"));
  const link = await linkTo(replay);
  for (let at = link.indexOf("=") + 1; at < link.length; at++) {
    await assert.rejects(follow(link.slice(0, at)));
    const changed = `${link.slice(0, at)}A${link.slice(at + 1)}`;
    assert.deepEqual(await follow(changed).catch(() => replay), replay);
  }
});
