// Several tabs of one browser. tools/test_web.sh runs these.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { address, eventually, factsOf } from "./host.js";
import { Visitor, dropWrites, finish } from "./visitor.js";

after(finish);

const { onEmptyBoard } = Visitor;
const link = `${address}#rule=B3/S23:T30,20&seed=7&soup=0.37`;

// As a tab is in the moment before news of another's writes reaches it.
const beAlone = () => {
  Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} });
  navigator.locks.query = async () => ({ held: [] });
};

async function besideOnEmptyBoard(first, script) {
  const second = await first.beside(address, script);
  await second.reach(0, "Space", "Alt+n");
  return second;
}

async function saveLineToLibrary(visitor, cells, name) {
  await visitor.line(cells);
  await visitor.keys("Control+a", "Alt+l");
  await visitor.page.keyboard.type(`${name}\n`);
  await visitor.frames(10);
}

async function library(visitor) {
  const files = await visitor.stored("/home/data/petri/patterns/");
  return Object.fromEntries([...files].map(([name, bytes]) => [name, factsOf(bytes).population]));
}

// Of the boards that hold work, the least first.
async function keptPopulations(visitor) {
  const files = await visitor.stored("/home/state/petri/");
  const stems = [...files].filter(([name, bytes]) => name.endsWith(".toml") && /work = true/.test(bytes)).map(([name]) => name.replace(".toml", ""));
  return stems.map((stem) => factsOf(files.get(`${stem}.mc.gz`)).population).sort((a, b) => a - b);
}

async function assertSettings(visitor, ...lines) {
  const text = String((await visitor.stored("/home/config/petri/")).get("settings.toml"));
  for (const line of lines) assert.ok(text.includes(`\n${line}`), `no ${line} in ${text}`);
}

test("patterns that two tabs save under one name both survive", async (t) => {
  const first = await onEmptyBoard(t);
  const second = await besideOnEmptyBoard(first);
  await saveLineToLibrary(first, 5, "line");
  await eventually(async () => assert.deepEqual(await library(first), { "line.rle": 5 }));
  await saveLineToLibrary(second, 7, "line");
  await eventually(async () => assert.deepEqual(await library(first), { "line.rle": 5, "line 2.rle": 7 }));
});

test("settings that two tabs change are merged", async (t) => {
  const first = await onEmptyBoard(t);
  const second = await besideOnEmptyBoard(first);
  await first.keys("c");
  await eventually(() => assertSettings(first, "plain_look = true"));
  await second.keys("Shift+G");
  await eventually(() => assertSettings(first, "plain_look = true", "glow = false"));
});

test("a tab that has not heard of the other's pattern and setting does not write over them", async (t) => {
  const first = await onEmptyBoard(t);
  const second = await besideOnEmptyBoard(first, beAlone);
  await first.keys("c");
  await saveLineToLibrary(first, 5, "line");
  await eventually(() => assertSettings(first, "plain_look = true"));
  await second.keys("Shift+G");
  await saveLineToLibrary(second, 7, "line");
  await eventually(() => assertSettings(first, "plain_look = true", "glow = false"));
  await eventually(async () => assert.deepEqual(await library(first), { "line.rle": 7, "line 2.rle": 5 }));
});

test("the last patterns and settings of two tabs survive though the browser drops their writes", async (t) => {
  const first = await onEmptyBoard(t);
  const second = await besideOnEmptyBoard(first);
  for (const [visitor, key, cells] of [[first, "c", 5], [second, "Shift+G", 7]]) {
    await visitor.page.evaluate(dropWrites);
    await saveLineToLibrary(visitor, cells, "line");
    await visitor.keys(key);
  }
  await Promise.all([first, second].map(({ page }) => page.goto("about:blank")));
  await first.follow(address);
  await eventually(() => assertSettings(first, "plain_look = true", "glow = false"));
  await eventually(async () => assert.deepEqual(Object.values(await library(first)).sort(), [5, 7]));
});

test("a second tab leaves the first one's last writes alone", async (t) => {
  const first = await onEmptyBoard(t);
  const second = await first.beside();
  await first.page.evaluate(dropWrites);
  await first.line(25);
  await first.page.goto("about:blank");
  await second.line(9, 202);
  await second.follow(address);
  assert.equal(await second.population(), 25);
});

test("a link's tab and a plain tab each keep their own board, whichever came first", async (t) => {
  const linked = await onEmptyBoard(t);
  await linked.line(25);
  await linked.follow(link);
  const plain = await linked.beside();
  assert.equal(await plain.population(), 25);
  await plain.line(5, 202);
  await linked.reload();
  await plain.reload();
  assert.equal(await plain.population(), 30);
  assert.match((await linked.facts()).rule, /:T30,20$/);
});

test("a reload gets its own board back beside another plain tab", async (t) => {
  const first = await onEmptyBoard(t);
  await first.line(25);
  const second = await besideOnEmptyBoard(first);
  await second.line(7);
  await first.reload();
  assert.equal(await first.population(), 25);
});

test("the board of a tab that has crashed comes back", async (t) => {
  const first = await onEmptyBoard(t);
  await first.line(25);
  await first.page.evaluate(() => dispatchEvent(new Event("pagehide")));
  await first.stored("/");
  const crash = first.page.waitForEvent("crash");
  first.page.goto("chrome://crash").catch(() => {});
  await crash;
  assert.equal(await (await first.beside()).population(), 25);
});

test("of two tabs that start together, one gets the board", async (t) => {
  const first = await onEmptyBoard(t);
  await first.line(25);
  await first.page.goto("about:blank");
  const both = await Promise.all([first.beside(), first.beside()]);
  const populations = [await both[0].population(), await both[1].population()];
  assert.equal(populations.filter((cells) => cells === 25).length, 1);
});

test("a tab lists a board that another has drawn since, and opens only a copy while that has it", async (t) => {
  const first = await onEmptyBoard(t);
  const second = await besideOnEmptyBoard(first);
  await first.line(25);
  await eventually(async () => assert.deepEqual(await keptPopulations(first), [25]));
  await second.keys("Control+Shift+O");
  await second.frames(20);
  await second.picture("boards-of-another-tab");
  await second.reach(25, "Enter");
  await second.line(5, 202);
  await eventually(async () => assert.deepEqual(await keptPopulations(first), [25, 30]));
});

test("a board that one tab deletes is not brought back by another", async (t) => {
  const first = await onEmptyBoard(t);
  await first.line(25);
  await eventually(async () => assert.deepEqual(await keptPopulations(first), [25]));
  const [second, third] = [await besideOnEmptyBoard(first), await besideOnEmptyBoard(first)];
  await first.page.close();
  await eventually(async () => {
    await second.keys("Control+Shift+O", "Delete", "Enter", "Escape");
    assert.deepEqual(await keptPopulations(second), []);
  });
  await third.line(7);
  await third.follow(link);
  assert.deepEqual(await keptPopulations(third), [7]);
});
