// Petri's own tabs and kept boards, in one page. tools/test_web.sh runs these.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { address, blank, eventually, factsOf } from "./host.js";
import { Visitor, desktop, finish, phone } from "./visitor.js";

after(finish);

const { onEmptyBoard } = Visitor;
const fixture = (name) => [...readFileSync(new URL(`../storage/fixtures/${name}`, import.meta.url))];

// Each line is drawn in a tab of its own.
async function drawInTabs(visitor, ...lengths) {
  for (const [index, cells] of lengths.entries()) {
    if (index > 0) await visitor.reach(0, "Shift+T");
    await visitor.line(cells);
  }
}

test("tabs switch, close and reopen by keys that the browser leaves alone", async (t) => {
  const visitor = await onEmptyBoard(t);
  await drawInTabs(visitor, 3, 5, 7);
  await visitor.picture("tabs");
  await visitor.reach(5, "Alt+PageUp");
  await visitor.reach(7, "Alt+w");
  await visitor.reach(3, "Alt+PageDown");
  await visitor.reach(5, "Alt+Shift+T");

  const taken = await visitor.page.evaluate(() => ["Tab", "PageUp", "PageDown", "w"].filter((key) => {
    return !document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", { key, code: key, ctrlKey: true, bubbles: true, cancelable: true }));
  }));
  assert.deepEqual(taken, []);
});

test("the stress test runs in a tab, and its result is copied and downloaded", async (t) => {
  const visitor = await onEmptyBoard(t);
  await visitor.line(9);
  await visitor.command("stress test");
  const copy = async (form) => {
    await visitor.keys("Control+c");
    assert.match(await visitor.page.evaluate(() => navigator.clipboard.readText()), form);
  };
  await eventually(() => copy(/\d generations/));
  await visitor.keys("Escape");
  await eventually(() => copy(/No errors in [1-9]/));
  await visitor.picture("stress");
  assert.equal(String((await visitor.download("Control+s", "Enter")).subarray(1, 4)), "PNG");
  await visitor.reach(9, "Alt+w");
});

test("on a phone a tap switches tabs", async (t) => {
  const visitor = await onEmptyBoard(t, phone);
  await visitor.touch([[100, 300]], [[200, 300]]);
  const drawn = await visitor.population();
  await visitor.reach(0, "Shift+T");
  await visitor.picture("phone-tabs");
  await visitor.touch([[50, 20]]);
  await visitor.reach(drawn);
  assert.ok(drawn > 0);
  await visitor.keys("Control+Shift+O");
  await visitor.frames(30);
  await visitor.picture("phone-boards");
});

test("a reload brings back every tab, paused as it was", async (t) => {
  const visitor = await onEmptyBoard(t);
  await drawInTabs(visitor, 4, 5, 7);
  await visitor.reach(5, "Alt+PageUp");
  await visitor.reload();
  await visitor.reach(5);
  await visitor.reach(7, "Alt+PageDown");
  await visitor.reach(4, "Alt+PageDown");
});

test("a link to a paused drawing opens paused", async (t) => {
  const visitor = await onEmptyBoard(t);
  await visitor.line(25);
  const opened = await visitor.beside(await visitor.link());
  await opened.frames(30);
  const { population, generation } = await opened.facts();
  assert.deepEqual({ population, generation }, { population: 25, generation: 0 });
});

test("many tabs and clears in a row leave no thread behind", async (t) => {
  const visitor = await onEmptyBoard(t);
  const workers = visitor.page.workers().length;
  for (let round = 0; round < workers + 4; ++round) {
    await visitor.line(3);
    await visitor.keys("Alt+n");
    await visitor.line(5);
    await visitor.page.evaluate(() => dispatchEvent(new Event("pagehide")));
    await visitor.keys("Shift+T");
  }
  for (let round = 0; round < 40; ++round) await visitor.page.keyboard.press(round < 20 ? "Alt+PageDown" : "Alt+n");
  await visitor.frames(30);
  assert.ok(visitor.page.workers().length < workers + 4, `${workers} workers became ${visitor.page.workers().length}`);
  await visitor.line(9);
  await visitor.reload();
  assert.equal(await visitor.population(), 9);
});

test("a hunt that takes a second set of threads leaves some for the boards", async (t) => {
  const visitor = await onEmptyBoard(t, desktop, () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 14 }));
  await visitor.line(25);
  // A worker that runs a thread does not answer.
  const isBusy = (worker) => Promise.race([worker.evaluate(() => false), setTimeout(2000, true)]);
  const countThreads = async () => (await Promise.all(visitor.page.workers().map(isBusy))).filter(Boolean).length;
  await visitor.keys("F6");
  await eventually(async () => assert.ok((await countThreads()) > 20), 10);
  await visitor.keys("Escape");
  await visitor.line(5, 202);
  await visitor.reload();
  assert.equal(await visitor.population(), 30);
});

test("files that are dropped together get a tab each, and need not stay", async (t) => {
  const visitor = await onEmptyBoard(t);
  await visitor.drop({ "a.rle": "#N A\nx = 3, y = 1\n3o!", "b.petri": fixture("2.0/glider.petri") });
  await visitor.page.waitForFunction(() => document.title.startsWith("Glider"));
  await visitor.drop({ "b.petri": "#N Another\nx = 7, y = 1\n7o!" });
  await visitor.page.waitForFunction(() => document.title.startsWith("Another"));
  await visitor.reach(5, "Control+z");
  await visitor.reload();
  await visitor.reach(5);
  await visitor.reach(3, "Alt+PageUp");
});

// The files go into IndexedDB, and the note of a closed tab, which is newer, into localStorage.
function leaveInStorage(visitor, kept, noted) {
  return visitor.page.evaluate(([site, files, note]) => new Promise((resolve) => {
    localStorage.setItem(`${site} 0.25`, JSON.stringify(note));
    const opening = indexedDB.open(site, 1);
    opening.onupgradeneeded = () => {
      const records = opening.result.createObjectStore("files");
      for (const [path, bytes] of Object.entries(files)) records.put({ bytes: Uint8Array.from(bytes), written: note[0].written - 1000 }, path);
    };
    opening.onsuccess = () => resolve();
  }), [`petri ${new URL(address).pathname}`, kept, noted]);
}

test("what 2.0 left in the browser's storage opens whole", async (t) => {
  const visitor = await Visitor.arrive(t, desktop, undefined, blank);
  const kept = {
    "/home/config/petri/settings.toml": fixture("2.0/settings.toml"),
    "/home/data/petri/patterns/flyer.rle": fixture("2.0/glider.rle"),
    "/home/state/petri/game-2026-01-01-120000-000000.petri": fixture("snapshot-1/autosave.petri"),
    "/home/state/petri/autosave.mc.gz": [],
  };
  // Its last autosave reached only localStorage.
  const noted = { path: "/home/state/petri/autosave.mc.gz", bytes: fixture("2.0/autosave.mc.gz"), written: Date.now() };
  await leaveInStorage(visitor, kept, [noted]);

  await visitor.follow(address);
  const { population, generation, rule } = await visitor.facts();
  assert.deepEqual({ population, generation, rule }, { population: 5, generation: 100, rule: "B36/S23:T250,160" }); // It fits the window.
  const stored = await visitor.stored("");
  for (const path of Object.keys(kept).slice(1, 3)) assert.deepEqual([...stored.get(path)], kept[path]);
  assert.match(String(stored.get("/home/config/petri/settings.toml")), /theme = "ember"/);
  await eventually(async () => assert.equal(await visitor.page.evaluate(() => localStorage.length), 0));

  await visitor.keys("Control+Shift+O");
  await visitor.frames(30);
  await visitor.picture("boards-of-2.0");
  const other = factsOf(Buffer.from(fixture("snapshot-1/autosave.petri")));
  await visitor.reach(other.population, "ArrowDown", "Enter");
});

test("what 3.0 left in the browser's storage opens whole", async (t) => {
  const visitor = await Visitor.arrive(t, desktop, undefined, blank);
  const files = ["config", "data/patterns", "data/rules", "state", "state/hunts"].flatMap((folder) =>
    readdirSync(new URL(`../storage/fixtures/3.0/${folder}`, import.meta.url), { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => [`/home/${folder.replace(/^\w+/, "$&/petri")}/${name}`, fixture(`3.0/${folder}/${name}`)]));
  // The list of tabs and a new pattern reached only localStorage.
  const note = JSON.parse(String(Buffer.from(fixture("3.0/browser-note.json"))));
  await leaveInStorage(visitor, Object.fromEntries(files.filter(([path]) => !note.some((noted) => noted.path === path))), note);

  await visitor.follow(address);
  await visitor.reach(8, "Alt+PageDown"); // From the tab in front to the glider and its blinker.
  await eventually(async () => assert.equal(await visitor.page.evaluate(() => localStorage.length), 0));
  const stored = await visitor.stored("");
  for (const [path, bytes] of files.filter(([each]) => /\/(data|hunts)\//.test(each))) assert.deepEqual([...stored.get(path)], bytes);
});
