// The site in each browser, with real keys and a real mouse. tools/test_web.sh runs these.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Desktop, browsers } from "./desktop.js";
import { address, becomes, eventually, goOffline, host, otherSite, petri, publish, stopHost } from "./host.js";

after(stopHost);

const glider = "#N Glider é\nx = 3, y = 3\nbo$2bo$3o!\n";
const smallSoup = "#rule=B3/S23:T60,40&seed=7&soup=0.37&paused=1";
const smallSoupCells = JSON.parse(petri("run --rule B3/S23:T60,40 --random 0.37 --seed 7 --gens 0 --json")).population;
const hasThreads = (game) => game.evaluate(() => "SharedArrayBuffer" in globalThis);
const alertOf = (game) => game.evaluate(() => document.getElementById("alert").textContent);
const reload = (desktop, keys = "F5") => desktop.gameAfter(() => desktop.xdotool("key", keys));
const wasmDownloads = () => host.requests.filter((path) => path.endsWith(".wasm")).length;

async function arrive(t, browser, { link = address, script, isPrivate } = {}) {
  const desktop = await Desktop.start(t, script);
  host.requests.length = 0;
  const game = await desktop.gameAfter(() => desktop.launch(browser, link, isPrivate));
  await game.click([500, 200]); // It has the keyboard from then on.
  return { desktop, game };
}

function inNewTab(desktop, link) {
  return desktop.gameAfter(async () => {
    await desktop.xdotool("key", "ctrl+t", "sleep", 2, "key", "ctrl+l");
    await desktop.enter(link);
  });
}

// A frame, half a screen down a long page of another site.
async function inFrame(t, browser, link) {
  const desktop = await Desktop.start(t);
  const page = await desktop.pageAfter(() => desktop.launch(browser, otherSite));
  const game = await desktop.gameAfter(() => page.evaluate((src) => {
    document.body.style = "margin: 0; height: 5000px";
    document.body.append(Object.assign(document.createElement("iframe"), { src, allow: "fullscreen; clipboard-write", style: "margin: 100px; border: 0; width: 760px; height: 460px" }));
  }, link));
  return { desktop, page, game };
}

function keepConnections() {
  const { open } = IDBFactory.prototype;
  globalThis.connections = [];
  IDBFactory.prototype.open = function (...words) {
    if (globalThis.refusesToOpen) throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
    const opening = open.apply(this, words);
    opening.addEventListener("success", () => globalThis.connections.push(opening.result));
    return opening;
  };
  // So that only IndexedDB can bring anything back.
  Object.defineProperty(globalThis, "localStorage", { value: null });
}

// As when the player looks at another tab.
async function save(game) {
  await game.evaluate(() => dispatchEvent(new Event("pagehide")));
  await game.frames(90);
}

for (const browser of Object.keys(browsers)) {
  test(`${browser}: a player draws, copies, pastes, pans, opens a file and zooms the page`, async (t) => {
    const { desktop, game } = await arrive(t, browser);
    assert.ok(await hasThreads(game));
    assert.equal(wasmDownloads(), 1);
    await game.lineOnEmptyBoard(25);

    await desktop.setClipboard("xs6_696", "primary");
    await game.drag([600, 200], [600, 200], 2);
    await game.frames(20);
    await game.click([600, 400]);
    await game.reach(26); // A cell, and no beehive.

    assert.match(await game.copied("ctrl+shift+l"), /#.*pattern=/);
    await desktop.setClipboard(address + smallSoup);
    await game.keys("ctrl+v");
    await game.reach(smallSoupCells);
    assert.equal(await alertOf(game), "");

    const browserWindow = await desktop.xdotool("getactivewindow");
    await desktop.xdotool("key", "ctrl+o");
    await eventually(async () => assert.notEqual(await desktop.xdotool("getactivewindow"), browserWindow));
    await desktop.setClipboard(desktop.file("glider.rle", glider));
    await eventually(async () => {
      if ((await desktop.xdotool("getactivewindow")) !== browserWindow) {
        await desktop.xdotool("sleep", 1, "key", "slash", "ctrl+a", "ctrl+v", "sleep", 1, "key", "alt+o", "sleep", 1);
      }
      assert.equal(await game.evaluate(() => document.title), "Glider é - Petri");
    });

    const width = await game.evaluate(() => innerWidth);
    await game.keys("ctrl+plus");
    await eventually(async () => assert.ok((await game.evaluate(() => innerWidth)) < width));
    assert.deepEqual(await game.evaluate(() => globalThis.errors), []);
  });

  test(`${browser}: two tabs keep their boards through a hard reload and lost connections`, async (t) => {
    let { desktop, game: first } = await arrive(t, browser, { script: keepConnections });
    await first.lineOnEmptyBoard(25);
    await save(first);
    first = await reload(desktop, "ctrl+shift+r");
    await first.reach(25);

    await first.evaluate(() => globalThis.connections.forEach((connection) => connection.close()));
    await first.line(5, 202);
    await save(first);
    assert.equal(await alertOf(first), "");

    const height = await first.evaluate(() => innerHeight);
    const second = await inNewTab(desktop, address);
    await second.click([500, 200]);
    await second.lineOnEmptyBoard(7);
    await second.evaluate(() => {
      globalThis.refusesToOpen = true;
      for (const connection of globalThis.connections) connection.close();
    });
    await second.line(4, 202);
    await save(second);
    await eventually(async () => assert.match(await alertOf(second), /not keeping/));
    await second.evaluate(() => (globalThis.refusesToOpen = false));
    await save(second);
    await second.reach(11);

    await desktop.xdotool("key", "ctrl+w");
    await eventually(() => assert.ok(second.hasGone));
    await becomes(() => first.evaluate(() => innerHeight), height);
    await first.frames(40);
    await first.click([700, 400]);
    await save(first);
    first = await reload(desktop);
    await first.reach(31);
    await first.keys("ctrl+shift+o");
    await first.frames(40);
    await first.keys("Down", "Return");
    await first.reach(11);
  });

  test(`${browser}: it takes up a new version, and works offline`, async (t) => {
    let { desktop, game } = await arrive(t, browser);
    const keptVersions = () => game.evaluate(async () => {
      const cache = await caches.open(`petri ${location.pathname}`);
      const names = [await (await cache.match("."))?.text(), ...(await cache.keys()).map(({ url }) => url)];
      return [names[0] !== undefined, ...new Set(names.join().match(/version-\w+/g))];
    });
    await game.lineOnEmptyBoard(25);
    await save(game);
    publish(t, "version-next");
    game = await reload(desktop);
    await becomes(keptVersions, [true, "version-next"]);
    goOffline(t);
    game = await reload(desktop);
    assert.ok(await hasThreads(game));
    await game.reach(25);
  });

  test(`${browser}: it plays in a private window`, async (t) => {
    const { game } = await arrive(t, browser, { isPrivate: true });
    await game.lineOnEmptyBoard(25);
  });

  test(`${browser}: in another site's frame it runs without threads, and answers amid an endless jump`, async (t) => {
    const { desktop, game } = await inFrame(t, browser, `${address}#rule=B3/S23:T4000,4000&seed=7&soup=0.37`);
    assert.ok(!(await hasThreads(game)));
    await game.click([400, 200]);
    await game.keys("ctrl+g");
    await desktop.enter("1000000000");
    await game.frames(40);
    await desktop.picture(`${browser}-jump`);
    await desktop.setClipboard(address + smallSoup);
    await game.keys("ctrl+v");
    await game.frames(20);
    await game.reach(smallSoupCells);
  });

  test(`${browser}: an embedded game leaves the page its scrolling until it is clicked, and stores nothing`, async (t) => {
    const { desktop, page, game } = await inFrame(t, browser, `${address}?embed${smallSoup}`);
    const scrolled = () => page.evaluate(() => scrollY);
    await game.point([400, 200]);
    await desktop.xdotool("click", 5);
    await eventually(async () => assert.ok((await scrolled()) > 0));
    await page.frames(40);
    await page.evaluate(() => scrollTo(0, 0));
    await game.click([380, 200]);
    await game.reach(smallSoupCells);
    await desktop.xdotool("click", 5);
    await page.frames(40);
    assert.equal(await scrolled(), 0);

    await game.click([380, 200]);
    await save(game);
    assert.deepEqual(await game.evaluate(async () => [
      localStorage.length, sessionStorage.length, await indexedDB.databases(), await caches.keys(), await navigator.serviceWorker.getRegistrations(),
    ]), [0, 0, [], [], []]);
  });
}
