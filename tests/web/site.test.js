// tools/test_web.sh runs these.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { address, petri } from "./host.js";
import { Visitor, browser, desktop, dropWrites, finish, phone } from "./visitor.js";

after(finish);

const glider = "#N Glider é\nx = 3, y = 3\nbo$2bo$3o!\n";
const cellsOf = (rle) => rle.replace(/^#.*\n/gm, "");
const sideways = { ...phone, viewport: { width: 844, height: 390 } };
const { onEmptyBoard } = Visitor;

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
  const visitor = await Visitor.arrive(t, { viewport: { width: 500, height: 540 } }, () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return options?.failIfMajorPerformanceCaveat ? { getExtension() {} } : getContext.call(this, kind, options);
    };
  });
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

test("on a phone one finger draws, two move the view, and thumbs press the controls", async (t) => {
  const visitor = await Visitor.arrive(t, phone);
  await visitor.picture("phone");
  await visitor.touch([[172, 760]]); // Pause.
  await visitor.touch([[352, 715]]); // Clear.
  await visitor.touch([[100, 300]], [[150, 300]], [[200, 300]]);
  const drawn = await visitor.facts();
  assert.equal(drawn.bounds.height, 1);
  assert.ok(drawn.population > 20);

  await visitor.touch([[150, 400]], [[150, 400], [250, 400]], [[100, 400], [300, 400]], [[10, 400], [380, 400]]);
  assert.equal(await visitor.population(), drawn.population);
  await visitor.touch([[100, 500]], [[200, 500]]);
  assert.ok(await visitor.population() < 1.5 * drawn.population, "the pinch did not zoom in");
  await visitor.touch([[35, 760]]);
  await visitor.picture("phone-menu");

  // Out of ambient mode, a touch offers the way back.
  await visitor.touch([[100, 277]]);
  await visitor.page.waitForFunction(() => document.fullscreenElement);
  await visitor.touch([[200, 300]]);
  await visitor.touch([[195, 808]]);
  await visitor.page.waitForFunction(() => !document.fullscreenElement);
});

test("a phone on its side has controls of the same size", async (t) => {
  const visitor = await Visitor.arrive(t, sideways);
  await visitor.picture("sideways");
  await visitor.touch([[586, 325]]); // Pause.
  await visitor.touch([[398, 325]]); // Clear.
  assert.equal(await visitor.population(), 0);
  await visitor.touch([[445, 325]]);
  await visitor.picture("sideways-menu");
});

test("a text size of 100% is the page's own, at any pixel ratio", async (t) => {
  const visitor = await Visitor.arrive(t, sideways);
  await visitor.keys("Space", "Control+,");
  await visitor.touch([[404, 256]]); // 100%.
  await visitor.picture("sideways-settings");
  await visitor.keys("Escape");
  await visitor.touch([[398, 325]]); // Clear is where it was.
  assert.equal(await visitor.population(), 0);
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
