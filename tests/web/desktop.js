// Runs a browser as a player has it, in a window under Xvfb, and works it with the X server's own keys, mouse
// and clipboard. No driver is attached, since a driver relaxes what pages may do. To look into a page, the
// host adds a script to it, which asks for functions to run.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";

import { eventually, factsOf, host, meanwhile } from "./host.js";

const firefoxSettings = {
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "browser.tabs.warnOnClose": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  // All but this computer is sent to a closed port.
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": 9,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": 9,
};

function miniBrowser() {
  const path = (system) => `/usr/lib/${system}/webkit2gtk-4.1/MiniBrowser`;
  return readdirSync("/usr/lib").filter((name) => name.endsWith("-linux-gnu")).map(path).find(existsSync);
}

// Each gives the command that opens a link, with its files in an empty folder.
export const browsers = {
  Chromium: (link, folder, isPrivate) => [
    process.env.CHROMIUM ?? "chromium", `--user-data-dir=${folder}`, "--no-first-run", "--test-type", "--disable-gpu", "--disable-quic",
    "--disable-background-networking", "--disable-component-update", "--disable-sync", "--password-store=basic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    ...(process.getuid() === 0 ? ["--no-sandbox"] : []), ...(isPrivate ? ["--incognito"] : []), link,
  ],
  Firefox(link, folder, isPrivate) {
    writeFileSync(join(folder, "user.js"), Object.entries(firefoxSettings).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`).join(""));
    return [process.env.FIREFOX ?? "firefox-esr", "--profile", folder, "--no-remote", ...(isPrivate ? ["--private-window"] : []), link];
  },
  // Safari has threads, which this browser has only if it is told to. It paints without OpenGL, since with no
  // graphics card it now and then crashes there: in Mesa 22.3 under WebGL, and in Skia under a plain canvas.
  WebKit: (link, folder, isPrivate) => [
    "env", "JSC_useSharedArrayBuffer=1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING=1", process.env.WEBKIT ?? miniBrowser(),
    "--enable-webgl=false", "--enable-2d-canvas-acceleration=false", ...(isPrivate ? ["--private"] : []), link,
  ],
};

// This runs in each page, before the page's own scripts.
async function probe() {
  const id = Math.random();
  // Where the page lies on the screen.
  addEventListener("mousemove", (event) => (globalThis.corner = [event.screenX - event.clientX, event.screenY - event.clientY]), { capture: true });
  globalThis.errors = [];
  addEventListener("error", ({ message }) => globalThis.errors.push(message));
  const tell = (answer) => fetch(`/probe?${query}`, { method: "POST", body: JSON.stringify(answer) });
  const watch = setInterval(() => {
    if (!document.querySelector("#curtain[hidden], #progress[hidden]")) return;
    clearInterval(watch);
    tell({ hasLoaded: true });
  }, 50);
  const query = new URLSearchParams({ id, address: location.href });
  for (let answer = {}; ; ) {
    const work = await (await tell(answer)).text();
    answer = await (async () => ({ value: await (0, eval)(work) }))().catch((error) => ({ error: String(error) }));
  }
}

// One load of one page or frame.
class Page {
  #waiting;
  #onAnswer = () => {};

  constructor(desktop, address) {
    this.desktop = desktop;
    this.address = address;
  }

  hear(answer, response) {
    if (answer.hasLoaded) {
      this.hasLoaded = true;
      return response.end();
    }
    this.#waiting = response;
    response.on("close", () => response.writableEnded || (this.hasGone = true));
    this.#onAnswer(answer);
  }

  async evaluate(work, argument) {
    const answering = new Promise((resolve) => (this.#onAnswer = resolve));
    this.#waiting.end(`(${work})(${JSON.stringify(argument)})`);
    const { value, error } = await Promise.race([answering, setTimeout(30_000, { error: `no answer to ${work}` }, { ref: false })]);
    if (error) throw new Error(error);
    return value;
  }

  frames(count = 4) {
    return this.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  async keys(...chords) {
    for (const chord of chords) {
      await this.desktop.xdotool("key", chord);
      await this.frames();
    }
  }

  async point([x, y]) {
    this.corner ??= await eventually(async () => {
      await this.desktop.xdotool("mousemove", 500, 420, "mousemove", 501, 421);
      return (await this.evaluate(() => globalThis.corner)) ?? assert.fail("the mouse does not reach the page");
    });
    await this.desktop.xdotool("mousemove", Math.round(this.corner[0] + x), Math.round(this.corner[1] + y));
    await this.frames(2);
  }

  async drag(from, to, button = 1) {
    await this.point(from);
    await this.desktop.xdotool("mousedown", button);
    await this.point(to);
    await this.desktop.xdotool("mouseup", button);
    await this.frames();
  }

  click(place) {
    return this.drag(place, place);
  }

  // A level stroke of that many cells.
  line(cells, y = 302) {
    return this.drag([302, y], [302 + 4 * (cells - 1), y]);
  }

  async copied(chord) {
    await this.desktop.setClipboard("nothing yet");
    await this.keys(chord);
    return eventually(async () => {
      const copy = await this.desktop.clipboard();
      assert.notEqual(copy, "nothing yet");
      return copy;
    });
  }

  // The board must have cells.
  async facts() {
    await this.keys("ctrl+a");
    const facts = factsOf(await this.copied("ctrl+c"));
    await this.keys("Escape");
    return facts;
  }

  reach(population) {
    return eventually(async () => assert.equal((await this.facts()).population, population), 4);
  }

  // From the opening board. On a busy computer the stroke may come before the empty board has.
  async lineOnEmptyBoard(cells) {
    await this.keys("space");
    await eventually(async () => {
      await this.keys("alt+n");
      await this.frames(40);
      await this.line(cells);
      assert.equal((await this.facts()).population, cells);
    }, 3);
  }
}

export class Desktop {
  pages = [];
  #processes = [];
  #folder = mkdtempSync(join(tmpdir(), "petri-browser-"));
  #environment;

  // `script` runs in each page before the page's own.
  static async start(test, script = () => {}) {
    const desktop = new Desktop();
    test.after(() => desktop.#end(test));
    meanwhile(test, host.filters, (page) => page.replace(/<head>|<body>/, (tag) => `${tag}<script>(${script})(); (${probe})()</script>`));
    const pagesById = new Map();
    meanwhile(test, host.routes, (request, response) => {
      if (!request.url.startsWith("/probe?")) return false;
      const { id, address } = Object.fromEntries(new URLSearchParams(request.url.slice("/probe?".length)));
      return text(request).then((answer) => {
        if (!pagesById.has(id)) desktop.pages.push(pagesById.set(id, new Page(desktop, address)).get(id));
        pagesById.get(id).hear(JSON.parse(answer), response);
      }, () => {});
    });
    await desktop.#startDisplay();
    return desktop;
  }

  async #startDisplay() {
    const server = this.#start(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1000x760x24"], "pipe");
    const display = `:${String((await once(server.stdout, "data"))[0]).trim()}`;
    this.#environment = { PATH: process.env.PATH, DISPLAY: display, HOME: this.#folder, XDG_RUNTIME_DIR: this.#folder, NO_AT_BRIDGE: "1", DBUS_SESSION_BUS_ADDRESS: "disabled:" };
    const rules = '<applications><application type="normal"><maximized>yes</maximized></application></applications>';
    const settings = this.file("openbox.xml", `<openbox_config xmlns="http://openbox.org/3.4/rc">${rules}</openbox_config>`);
    await once(this.#start(["openbox", "--config-file", settings, "--startup", "echo ready"], "pipe").stdout, "data");
  }

  #start([program, ...words], output = "ignore") {
    const child = spawn(program, words, { env: this.#environment, detached: true, stdio: ["ignore", output, "ignore"] });
    this.#processes.unshift(child);
    return child;
  }

  async #end(test) {
    await this.picture(test.name.replace(/\W+/g, "-").slice(0, 60));
    for (const child of this.#processes.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null)) {
      process.kill(-child.pid, child.spawnfile === "Xvfb" ? "SIGTERM" : "SIGKILL");
      await once(child, "exit");
    }
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  }

  async #run(program, ...words) {
    return (await promisify(execFile)(program, words.map(String), { env: this.#environment, timeout: 20_000, maxBuffer: 1 << 28 })).stdout;
  }

  xdotool(...words) {
    return this.#run("xdotool", ...words);
  }

  async enter(line) {
    await this.xdotool("type", line);
    await this.xdotool("key", "Return");
  }

  clipboard() {
    return this.#run("xclip", "-selection", "clipboard", "-out");
  }

  async setClipboard(contents, selection = "clipboard") {
    this.#start(["xclip", "-quiet", "-selection", selection, this.file(selection, contents)]);
    await eventually(async () => assert.equal(await this.#run("xclip", "-selection", selection, "-out"), contents));
  }

  file(name, contents) {
    writeFileSync(join(this.#folder, name), contents);
    return join(this.#folder, name);
  }

  async picture(name) {
    mkdirSync(process.env.PETRI_SCREENSHOTS, { recursive: true });
    await this.#run("ffmpeg", "-y", "-f", "x11grab", "-i", this.#environment.DISPLAY, "-frames:v", "1", join(process.env.PETRI_SCREENSHOTS, `${name}.png`));
  }

  launch(browser, link, isPrivate = false) {
    this.#start(browsers[browser](link, mkdtempSync(join(this.#folder, "profile-")), isPrivate));
  }

  // The page that the action leads to.
  async pageAfter(action) {
    const known = this.pages.length;
    await action();
    return eventually(() => this.pages.slice(known).findLast(({ hasGone }) => !hasGone) ?? assert.fail("no page has loaded"), 300);
  }

  // The same, once it has done reloading and its game has started.
  async gameAfter(action) {
    const known = this.pages.length;
    await action();
    const game = await eventually(() => this.pages.slice(known).findLast(({ hasLoaded }) => hasLoaded) ?? assert.fail("no game has started"), 200);
    assert.equal(await game.evaluate(() => document.querySelector("#curtain:not([hidden])")?.innerText), undefined);
    await game.frames();
    return game;
  }
}
