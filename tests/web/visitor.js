// Visits the site in Chromium through Playwright, which can also play a phone, crash a tab and take downloads.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

import { address, eventually, factsOf, stopHost } from "./host.js";

const screenshots = process.env.PETRI_SCREENSHOTS;
const { chromium } = createRequire(new URL("../../build-web/npm/", import.meta.url))("playwright-core");

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-quic", "--enable-unsafe-swiftshader"],
});

export async function finish() {
  await browser.close();
  stopHost();
}

export const desktop = { viewport: { width: 1000, height: 640 } };
export const phone = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

export const dropWrites = () => (IDBTransaction.prototype.commit = IDBTransaction.prototype.abort);

export class Visitor {
  static async arrive(test, device = desktop, script = () => {}, link = address) {
    const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
    context.setDefaultTimeout(30_000);
    test.after(() => context.close());
    context.on("weberror", (failure) => test.diagnostic(`page error: ${failure.error()}`));
    return Visitor.#open(context, link, script);
  }

  static async onEmptyBoard(test, device, script) {
    const visitor = await Visitor.arrive(test, device, script);
    await visitor.reach(0, "Space", "Alt+n");
    return visitor;
  }

  static async #open(context, link, script) {
    const visitor = new Visitor();
    visitor.page = await context.newPage();
    await visitor.page.addInitScript(script);
    await visitor.page.goto(link);
    await visitor.started();
    return visitor;
  }

  // Another tab of the same browser.
  beside(link = address, script = () => {}) {
    return Visitor.#open(this.page.context(), link, script);
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  async started() {
    await this.page.locator("#progress").waitFor({ state: "hidden" });
    if (await this.page.locator("#curtain").isVisible()) throw new Error(await this.page.textContent("#words"));
    await this.frames();
  }

  async follow(link) {
    await this.page.goto("about:blank");
    await this.page.goto(link);
    await this.started();
  }

  async frames(count = 4) {
    for (let frame = 0; frame < count; ++frame) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async keys(...chords) {
    for (const chord of chords) {
      await this.page.keyboard.press(chord);
      await this.frames();
    }
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 3 });
    await this.page.mouse.up();
    await this.frames();
  }

  // Each step is the places of all the fingers that are down. They lift after the last, unless that is "cancel".
  async touch(...steps) {
    const devtools = await this.page.context().newCDPSession(this.page);
    let down = 0;
    for (const places of [...steps, []]) {
      if (places === "cancel") return devtools.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] }).then(() => this.frames());
      const type = places.length > down ? "touchStart" : places.length > 0 ? "touchMove" : "touchEnd";
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
      down = places.length;
      await this.frames(2);
    }
  }

  async download(...chords) {
    const coming = this.page.waitForEvent("download");
    await this.keys(...chords);
    return readFileSync(await (await coming).path());
  }

  async link() {
    await this.keys("Control+Shift+L");
    return this.copied(/#.*pattern=/);
  }

  // The first that the palette finds.
  async command(words) {
    await this.keys("Control+k");
    await this.page.keyboard.type(words);
    await this.keys("Enter");
  }

  copied(form) {
    return eventually(async () => {
      const text = await this.page.evaluate(() => navigator.clipboard.readText());
      assert.match(text, form);
      return text;
    });
  }

  // By name, each file's text or list of bytes.
  drop(files) {
    return this.page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, contents] of entries) dataTransfer.items.add(new File([Array.isArray(contents) ? Uint8Array.from(contents) : contents], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, Object.entries(files));
  }

  // As RLE.
  async board() {
    return String(await this.download("Control+Shift+S", "Enter"));
  }

  async facts() {
    return factsOf(await this.board());
  }

  async population() {
    return (await this.facts()).population;
  }

  // On a busy computer another board may take a moment to come.
  async reach(population, ...chords) {
    await this.keys(...chords);
    await eventually(async () => assert.equal(await this.population(), population));
  }

  // A level stroke of that many cells.
  line(cells, y = 302) {
    return this.drag([302, y], [302 + 4 * (cells - 1), y]);
  }

  // What the browser's storage has below a folder: the bytes, by name. It waits for the writes before it.
  async stored(folder) {
    const records = await this.page.evaluate(() => new Promise((resolve) => {
      const opening = indexedDB.open(`petri ${location.pathname}`);
      opening.onsuccess = () => {
        const files = opening.result.transaction("files").objectStore("files");
        const [paths, contents] = [files.getAllKeys(), files.getAll()];
        contents.onsuccess = () => resolve(paths.result.map((path, index) => [path, [...contents.result[index].bytes]]));
        opening.result.close();
      };
    }));
    return new Map(records.filter(([path]) => path.startsWith(folder)).map(([path, bytes]) => [path.slice(folder.length), Buffer.from(bytes)]));
  }

  async picture(name) {
    mkdirSync(screenshots, { recursive: true });
    return this.page.screenshot({ path: join(screenshots, `${name}.png`) });
  }
}
