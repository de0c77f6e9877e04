// tools/test_web.sh runs these.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { address, becomes, blank, eventually, factsOf, goOffline, host, meanwhile, petri, publish, send, site } from "./host.js";
import { Visitor, browser, desktop, dropWrites, finish } from "./visitor.js";

after(finish);

const glider = "#N Glider é\nx = 3, y = 3\nbo$2bo$3o!\n";
const cellsOf = (rle) => rle.replace(/^#.*\n/gm, "");
const { onEmptyBoard } = Visitor;
const smallSoup = "rule=B3/S23:T60,40&seed=7&soup=0.37&paused=1";
const smallSoupCells = JSON.parse(petri("run --rule B3/S23:T60,40 --random 0.37 --seed 7 --gens 0 --json")).population;

function feignGraphicsCard() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return options?.failIfMajorPerformanceCaveat ? { getExtension() {} } : getContext.call(this, kind, options);
  };
}

test("the whole site is at most 8 MB", () => {
  const bytes = parseInt(execFileSync("du", ["-sb", site], { encoding: "utf8" }));
  assert.ok(bytes <= 8_000_000, `it has ${bytes} bytes`);
});

test("the board fills the page at any pixel ratio, refits, and goes fullscreen", async (t) => {
  const visitor = await Visitor.arrive(t, { ...desktop, deviceScaleFactor: 1.5 });
  const pixels = () => visitor.page.evaluate(() => ["width", "height"].map((side) => document.querySelector("canvas")[side]));
  assert.deepEqual(await pixels(), [1500, 960]);
  await visitor.picture("first");
  await visitor.reach(0, "Space", "Alt+n");
  await visitor.page.setViewportSize({ width: 800, height: 600 });
  await visitor.frames(10);
  assert.deepEqual(await pixels(), [1200, 900]);
  assert.match((await visitor.facts()).rule, /:T200,150$/);
  await visitor.keys("F1");
  await visitor.picture("help");
  await visitor.keys("Escape", "Alt+Enter");
  await visitor.page.waitForFunction(() => document.fullscreenElement);
});

test("a stroke and a setting survive a reload that comes at once", async (t) => {
  const visitor = await onEmptyBoard(t);
  await visitor.keys("Alt+t");
  await visitor.drag([302, 302], [398, 302]);
  await visitor.reload();
  assert.equal(await visitor.population(), 25);
  const png = await visitor.download("Control+e", "Enter");
  await visitor.keys("Alt+t", "Alt+t", "Alt+t", "Alt+t");
  assert.notDeepEqual(await visitor.download("Control+e", "Enter"), png);
  await visitor.keys("Alt+t");
  const fresh = await onEmptyBoard(t);
  await fresh.drag([302, 302], [398, 302]);
  assert.notDeepEqual(await fresh.download("Control+e", "Enter"), png, "the theme was not kept");
});

test("a stroke survives though the browser drops the last writes, and does not outlive a later one", async (t) => {
  const visitor = await Visitor.arrive(t);
  await visitor.page.evaluate(dropWrites);
  await visitor.reach(0, "Space", "Alt+n");
  await visitor.drag([302, 302], [398, 302]);
  await visitor.page.reload();
  const note = await visitor.page.evaluate(() => ({ ...localStorage }));
  await visitor.started();
  assert.equal(await visitor.population(), 25);

  await visitor.drag([302, 202], [398, 202]);
  await visitor.follow(address);
  await visitor.page.waitForFunction(() => localStorage.length === 0);
  await visitor.page.addInitScript((old) => Object.assign(localStorage, old), note);
  await visitor.reload();
  assert.equal(await visitor.population(), 50);
});

test("a stroke survives though the page is given no time to leave", async (t) => {
  const visitor = await onEmptyBoard(t, desktop, () => {
    for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true });
  });
  await visitor.line(25);
  await visitor.follow(address);
  assert.equal(await visitor.population(), 25);
});

test("the autosave needs no localStorage", async (t) => {
  const visitor = await Visitor.arrive(t, desktop, () => Object.defineProperty(globalThis, "localStorage", { value: null }));
  await visitor.reach(0, "Space", "Alt+n");
  await visitor.drag([302, 302], [398, 302]);
  await visitor.page.evaluate(() => dispatchEvent(new Event("pagehide")));
  await visitor.stored("/");
  await visitor.follow(address);
  assert.equal(await visitor.population(), 25);
});

test("it draws through WebGL where there is a graphics card", async (t) => {
  const visitor = await Visitor.arrive(t, { viewport: { width: 500, height: 540 } }, feignGraphicsCard);
  assert.ok(await visitor.page.evaluate(() => document.querySelector("canvas").getContext("2d") === null));
  await visitor.reach(0, "Space", "Alt+n");
  await visitor.drag([302, 302], [398, 302]);
  await visitor.picture("webgl");
  assert.equal(await visitor.population(), 25);
});

test("files open by picker, drop and paste", async (t) => {
  const visitor = await onEmptyBoard(t);
  const { page } = visitor;
  await page.evaluate(() => navigator.clipboard.writeText("xs4_33"));
  await visitor.drag([500, 300], [600, 300]);
  await visitor.keys("Meta+z", "Control+v");
  await visitor.frames(10);
  await visitor.drag([300, 300], [300, 300]);
  assert.equal(await visitor.population(), 4);

  const picking = page.waitForEvent("filechooser");
  await visitor.keys("Control+o");
  await (await picking).setFiles({ name: "planeur é.rle", mimeType: "text/plain", buffer: Buffer.from(glider) });
  await page.waitForFunction(() => document.title === "Glider é - Petri");
  assert.equal(await visitor.population(), 5);

  await visitor.drop({ "line.cells": "!Name: <b>Line</b>\nOOO\n" });
  await page.waitForFunction(() => document.title === "<b>Line</b> - Petri");
  assert.equal(await visitor.population(), 3);
});

test("the library takes a picked file as a stamp", async (t) => {
  const visitor = await onEmptyBoard(t);
  await visitor.drag([502, 302], [502, 302]);
  const picking = visitor.page.waitForEvent("filechooser");
  await visitor.keys("l", "Shift+Tab", "Space");
  await (await picking).setFiles({ name: "glider.rle", mimeType: "text/plain", buffer: Buffer.from(glider) });
  await visitor.frames(30);
  await visitor.drag([300, 300], [300, 300]);
  assert.equal(await visitor.population(), 6);
});

test("a link opens its pattern, and neither it nor a broken one harms the autosave", async (t) => {
  const visitor = await onEmptyBoard(t);
  await visitor.drag([302, 302], [306, 302]);
  await visitor.drag([302, 306], [306, 306]);
  const link = await visitor.link();
  await visitor.drag([502, 302], [502, 302]);
  await visitor.follow(link);
  assert.equal(await visitor.population(), 4);
  await visitor.follow(link.slice(0, link.indexOf("&paused") - 9));
  await visitor.picture("broken-link");
  assert.equal(await visitor.population(), 5);
  await visitor.follow(`${address}#rule=B3/S23:T200000,200000&seed=1&soup=0.5`);
  await visitor.picture("too-large");
  assert.equal(await visitor.population(), 5);
});

test("a seeded soup gives the native cells", async (t) => {
  const visitor = await Visitor.arrive(t);
  for (const rule of ["B3/S23:T301,203", "B2-a/S12:P150,100", "R5,C0,M1,S34..58,B34..45,NM:T100,100"]) {
    await visitor.follow(`${address}#rule=${rule}&seed=7&soup=0.37`);
    await visitor.keys("Control+g");
    await visitor.page.keyboard.type("500\n");
    for (let tries = 0; tries < 20 && (await visitor.facts()).generation !== 500; ++tries) await visitor.frames(20);
    assert.equal(cellsOf(await visitor.board()), cellsOf(petri(`run --rule ${rule} --random 0.37 --seed 7 --gens 500 -o -`)));
  }
});

test("where only a small memory is granted, a board that needs more is refused and the game goes on", async (t) => {
  const visitor = await onEmptyBoard(t, desktop, () => {
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct(Memory, [sizes]) {
        if (sizes.maximum * 65536 > 400e6) throw new RangeError("Out of memory");
        return new Memory(sizes);
      },
    });
  });
  await visitor.line(25);
  await visitor.follow(`${address}#rule=B3/S23:T40000,40000&seed=1&soup=0.5`);
  await visitor.picture("small-memory");
  await visitor.reach(25);
});

test("Command serves as Ctrl with any key, though a Mac tells of no release meanwhile", async (t) => {
  const visitor = await onEmptyBoard(t, desktop, () => {
    addEventListener("keyup", (event) => event.metaKey && event.key !== "Meta" && event.stopImmediatePropagation(), { capture: true });
  });
  for (const [cells, y] of [[3, 202], [5, 252], [7, 302]]) await visitor.line(cells, y);
  await visitor.page.keyboard.down("Meta");
  await visitor.keys("z", "z");
  await visitor.page.keyboard.up("Meta");
  await visitor.reach(3);
  const { x } = (await visitor.facts()).bounds;
  await visitor.keys("Meta+a", "Meta+Shift+ArrowRight", "Escape");
  await visitor.frames(40);
  assert.equal((await visitor.facts()).bounds.x, x + 1);
});

test("a refused clipboard is owned up to, and the copy can still be pasted here", async (t) => {
  const visitor = await onEmptyBoard(t, desktop, () => {
    for (const name of ["write", "writeText", "readText"]) Clipboard.prototype[name] = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  const alert = visitor.page.getByRole("alert");
  await visitor.command("Paste");
  await alert.filter({ hasText: "would not let Petri read" }).waitFor();
  await visitor.line(25);
  await visitor.keys("Control+a", "Control+c");
  await alert.filter({ hasText: "pasted only here" }).waitFor();
  await visitor.picture("refused-clipboard");
  await visitor.keys("Escape", "Control+v");
  await visitor.frames(10);
  await visitor.drag([300, 200], [300, 200]);
  await visitor.reach(50, "Escape");
});

test("all the boards come as one zip", async (t) => {
  const visitor = await onEmptyBoard(t);
  await visitor.line(25);
  await visitor.reach(0, "Alt+n");
  await visitor.line(7);
  const coming = visitor.page.waitForEvent("download");
  await visitor.command("Download all boards");
  const zip = await (await coming).path();
  const names = execFileSync("unzip", ["-Z1", zip], { encoding: "utf8" }).trim().split("\n");
  assert.deepEqual(names.map((name) => factsOf(execFileSync("unzip", ["-p", zip, name])).population).sort((a, b) => a - b), [7, 25]);
});

test("after the site's data is cleared, an open game writes all of it again", async (t) => {
  const visitor = await onEmptyBoard(t);
  await visitor.line(25);
  await visitor.reload();
  await visitor.page.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase(`petri ${location.pathname}`).onsuccess = () => resolve())));
  await visitor.keys("c");
  await becomes(() => visitor.page.evaluate(async () => (await indexedDB.databases()).length), 1);
  await eventually(async () => assert.ok((await visitor.stored("/home/state/petri/")).has("tabs")));
  await visitor.reload();
  await visitor.reach(25);
});

test("it plays where the browser keeps nothing, and says so", async (t) => {
  const visitor = await onEmptyBoard(t, desktop, () => {
    for (const name of ["sessionStorage", "localStorage", "indexedDB"]) {
      Object.defineProperty(globalThis, name, { get() { throw new DOMException("", "SecurityError"); } });
    }
  });
  await visitor.page.getByRole("alert").filter({ hasText: "not keeping" }).waitFor();
  await visitor.line(25);
  await visitor.reach(25);
});

test("without threads a seeded soup jumps to the native cells, and a stroke survives a reload", async (t) => {
  const visitor = await Visitor.arrive(t, { ...desktop, serviceWorkers: "block" });
  await visitor.follow(`${address}#rule=B3/S23:T701,503&seed=7&soup=0.37`);
  assert.equal(visitor.page.workers().length, 0);
  await visitor.keys("Control+g");
  await visitor.page.keyboard.type("3000\n");
  await becomes(async () => (await visitor.facts()).generation, 3000);
  assert.equal(cellsOf(await visitor.board()), cellsOf(petri("run --rule B3/S23:T701,503 --random 0.37 --seed 7 --gens 3000 -o -")));
  await visitor.follow(address);
  await visitor.reach(0, "Space", "Alt+n");
  await visitor.line(25);
  await visitor.reload();
  await visitor.reach(25);
});

test("an embedded game makes no frames while it is out of sight, and its caption stays text", async (t) => {
  const visitor = await onEmptyBoard(t, desktop, () => {
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (...words) {
      globalThis.pictures = (globalThis.pictures ?? 0) + 1;
      return putImageData.apply(this, words);
    };
  });
  const { page } = visitor;
  const caption = '"><img src=x> <b>é</b>';
  await visitor.drop({ "a.rle": `#C ${caption}\nx = 3, y = 3, rule = B3/S23:T40,30\nbo$2bo$3o!` });
  await page.waitForFunction(() => document.title.startsWith("a"));
  await visitor.keys("Space");
  await visitor.command("Copy embed code");
  const code = await visitor.copied(/^<iframe/);
  await page.goto(blank);
  await page.evaluate((html) => (document.body.innerHTML = `${html}<div style="height: 4000px"></div>`), code);
  assert.deepEqual(await page.evaluate(() => [document.images.length, document.querySelector("iframe").title]), [0, caption]);

  const picturesMeanwhile = async () => {
    const count = () => page.evaluate(() => frames[0].pictures ?? 0);
    const before = await count();
    await visitor.frames(30);
    return (await count()) - before;
  };
  await eventually(async () => assert.ok((await picturesMeanwhile()) > 1));
  await visitor.picture("embedded");
  await page.evaluate(() => scrollTo(0, 2000));
  await becomes(picturesMeanwhile, 0);
  await page.evaluate(() => scrollTo(0, 0));
  await eventually(async () => assert.ok((await picturesMeanwhile()) > 1));
});

test("an embedded game that loses its WebGL context to another does not ask for a new one", async (t) => {
  const visitor = await Visitor.arrive(t, { viewport: { width: 400, height: 300 } }, feignGraphicsCard);
  const { page } = visitor;
  await visitor.follow(`${address}?embed#${smallSoup}`);
  await Promise.all([
    page.waitForEvent("load"),
    page.evaluate(() => document.querySelector("canvas").getContext("webgl").getExtension("WEBGL_lose_context").loseContext()),
  ]);
  await visitor.started();
  assert.ok(await page.evaluate(() => document.querySelector("canvas").getContext("2d") !== null));
  await visitor.reach(smallSoupCells);
});

test("the browser shows an embedded game's caption, below it, if the game's font cannot", async (t) => {
  const visitor = await Visitor.arrive(t, { viewport: { width: 400, height: 300 } });
  const embed = (caption) => visitor.follow(`${address}?embed#v=1&caption=${encodeURI(caption)}&${smallSoup}&end`);
  const caption = visitor.page.locator("#caption");
  await embed("لعبة الحياة <b>1+1</b> 生命");
  await visitor.picture("caption");
  assert.equal(await caption.innerText(), "لعبة الحياة <b>1+1</b> 生命");
  assert.equal(await visitor.page.evaluate(() => document.querySelector("canvas").height), (await caption.boundingBox()).y);
  await visitor.reach(smallSoupCells);
  const opening = visitor.page.waitForEvent("popup");
  await visitor.command("open in petri");
  assert.equal(new URL((await opening).url()).hash, new URL(visitor.page.url()).hash);
  await (await opening).close();
  await embed("Жизнь, ζωή, é");
  assert.ok(await caption.isHidden());
});

test("one visit makes it work offline, though another service worker had the folder", async (t) => {
  meanwhile(t, host.routes, (request, response) => request.url === "/other.js" && (send(response, request.url, ""), true));
  const context = await browser.newContext(desktop);
  t.after(() => context.close());
  const visitor = Object.assign(new Visitor(), { page: await context.newPage() });
  const { page } = visitor;
  await page.goto(blank);
  await page.evaluate(async (scope) => {
    const { installing } = await navigator.serviceWorker.register("/other.js", { scope });
    await new Promise((resolve) => (installing.onstatechange = () => installing.state === "activated" && resolve()));
  }, address);
  await visitor.follow(address);
  assert.ok(await page.evaluate(() => crossOriginIsolated));
  await becomes(() => page.evaluate(async () => Boolean(await caches.match("."))), true);
  goOffline(t);
  await visitor.follow(`${address}#${smallSoup}`);
  await visitor.reach(smallSoupCells);
});

const spoiledDownloads = {
  "breaks off": ["petri.wasm", /broke off/, (response) => response.writeHead(200, { "Content-Length": 999 }).write("\0asm", () => response.destroy())],
  "is half uploaded": ["petri.wasm", /damaged/, (response) => send(response, "petri.wasm", "\0asm")],
  "is the host's front page": ["keys.js", /scripts did not come/, (response) => send(response, "index.html", "<p>Welcome")],
};
for (const [fault, [name, cause, answer]] of Object.entries(spoiledDownloads)) {
  test(`if a new version's file ${fault}, the page says so and a reload mends it`, async (t) => {
    const visitor = await Visitor.arrive(t);
    publish(t, "version-next");
    const mend = meanwhile(t, host.routes, (request, response) => request.url.endsWith(name) && (answer(response), true));
    await assert.rejects(visitor.reload(), cause);
    mend();
    await visitor.reload();
  });
}

test("its manifest has what a home screen needs", async (t) => {
  const { page } = await Visitor.arrive(t);
  const devtools = await page.context().newCDPSession(page);
  assert.deepEqual((await devtools.send("Page.getAppManifest")).errors, []);
  const sides = await page.evaluate(async () => {
    const { icons, display } = await (await fetch(document.querySelector("link[rel=manifest]").href)).json();
    return [display, ...await Promise.all(icons.map(async ({ src }) => (await createImageBitmap(await (await fetch(src)).blob())).width))];
  });
  assert.deepEqual(sides, ["standalone", 192, 512]);
});

test("a browser that cannot run it is told why", async (t) => {
  for (const [options, script, cause] of [
    [{}, "delete globalThis.WebAssembly", /needs WebAssembly/],
    [{}, "WebAssembly.validate = () => false", /SIMD/],
    [{}, "WebAssembly.Memory = function () { throw new RangeError() }", /256 MB of memory/],
  ]) {
    const context = await browser.newContext(options);
    t.after(() => context.close());
    const page = await context.newPage();
    await page.addInitScript({ content: `${script};` });
    await page.goto(address);
    await page.locator("#words", { hasText: cause }).waitFor();
    assert.ok(await page.locator("#progress").isHidden());
  }
});

test("F9 records a video of the page's size with the browser's own recorder", async (t) => {
  const visitor = await Visitor.arrive(t, { ...desktop, viewport: { width: 480, height: 360 } });
  await visitor.keys("F9");
  await visitor.frames(90);
  const film = await visitor.download("F9");
  const size = await visitor.page.evaluate((bytes) => new Promise((resolve, reject) => {
    const video = document.createElement("video");
    video.onloadeddata = () => resolve([video.videoWidth, video.videoHeight]);
    video.onerror = () => reject(new Error(video.error.message));
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(bytes)]));
  }), [...film]);
  assert.deepEqual(size, [480, 360]);
});
