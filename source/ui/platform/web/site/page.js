// Starts the game, makes its frames, and does for it what browser.cpp asks.

import { sendDownloads } from "./exchange.js";
import { keyboard, listen, picker } from "./input.js";
import { Refusal, download, requireThreads, requireWebAssembly } from "./loading.js";
import { Locks, startInTurn } from "./locks.js";
import { Recording, recorderExtension } from "./recorder.js";
import { Sharing } from "./sharing.js";
import { KeptFiles } from "./storage.js";
import { keepSpareWorkers } from "./threads.js";

/** @typedef {import("./petri.js").Game} Game */

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
const curtain = /** @type {HTMLElement} */ (document.getElementById("curtain"));
const words = /** @type {HTMLElement} */ (document.getElementById("words"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));

/** @type {Game} */
let game;
let lastError = "";
let lastCopy = "";
/** @type {PointerEvent | undefined} */
let lastTap;
canvas.addEventListener("pointerup", (event) => (lastTap = event));

const page = {
  locks: new Locks(),
  isForThumbs: () => matchMedia("(pointer: coarse)").matches,
  hasGraphicsCard() {
    const context = document.createElement("canvas").getContext("webgl", { failIfMajorPerformanceCaveat: true });
    const names = context?.getExtension("WEBGL_debug_renderer_info");
    return Boolean(context) && !/swiftshader|llvmpipe/i.test(names ? context?.getParameter(names.UNMASKED_RENDERER_WEBGL) : "");
  },
  isFullscreen: () => Boolean(document.fullscreenElement),
  /** @param {boolean} on */
  setFullscreen(on) {
    if (!document.fullscreenEnabled) return game.warn("this browser does not let a page fill the screen");
    // It is refused unless the player has just pressed something.
    (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
  },
  /** @type {(x: number, y: number, width: number, height: number) => void} */
  placeTextField(x, y, width, height) {
    keyboard.hidden = width === 0 || !page.isForThumbs();
    Object.assign(keyboard.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    // The tap that gave the field the focus came before this was there.
    if (lastTap && performance.now() - lastTap.timeStamp < 1000 && document.elementFromPoint(lastTap.x, lastTap.y) === keyboard) keyboard.focus();
  },
  /** @param {string} text */
  copy(text) {
    lastCopy = text;
    navigator.clipboard.writeText(text).catch(() => game.warn("the browser would not let Petri use the clipboard, so this can be pasted only here"));
  },
  async askForPaste() {
    game.paste(await navigator.clipboard.readText().catch(() => lastCopy));
  },
  /** @param {boolean} asStamp */
  pickFile(asStamp) {
    picker.dataset.use = asStamp ? "stamp" : "open";
    picker.click();
  },
  recorderExtension,
  record: (/** @type {string} */ name) => new Recording(name, (text) => game.warn(text)),
  linkAddress: () => location.origin + location.pathname,
  openingLink() {
    try {
      return decodeURIComponent(location.hash.slice(1));
    } catch {
      return location.hash.slice(1); // The game says what is wrong with it.
    }
  },
};

/** @param {unknown} error */
function showFailure(error) {
  const cause = error instanceof Error ? error.message : String(error);
  words.textContent = error instanceof Refusal ? cause : `Petri has stopped: ${cause}. Reload the page to start again.`;
  progress.hidden = true;
  curtain.hidden = false;
}

/** @param {Sharing} sharing */
function play(sharing) {
  const frame = () => {
    try {
      const failure = game.makeFrame();
      if (failure) throw new Error(failure);
      sendDownloads(game);
      keepSpareWorkers(game);
      curtain.hidden = true;
      requestAnimationFrame(frame);
    } catch (error) {
      showFailure(error);
    }
  };
  requestAnimationFrame(frame);
  setInterval(() => {
    sharing.send();
    sharing.receive();
  }, 500);

  // Chromium ends a page that spends half a second on leaving, which a busy computer can need. So what is
  // ready goes first, and the saving starts at beforeunload where a browser sends that.
  const save = () => {
    sharing.sendLast();
    game.saveNow();
    sharing.sendLast();
  };
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, save);
  document.addEventListener("visibilitychange", () => (document.hidden ? save() : sharing.receive()));
  // A page that the browser has set aside has missed what other tabs did.
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("hashchange", () => location.reload());
  canvas.addEventListener("webglcontextlost", () => location.reload());
  // SDL hears of a new size, but not of a move to a screen of another density.
  const watchDensity = () => matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
    dispatchEvent(new Event("resize"));
    watchDensity();
  }, { once: true });
  watchDensity();
}

async function start() {
  requireWebAssembly();
  await requireThreads();
  const [{ default: makeGame }, wasmBinary] = await Promise.all([
    import("./petri.js"),
    download("petri.wasm", (fraction) => (progress.value = 0.9 * fraction)),
  ]);
  game = await makeGame({
    canvas,
    page,
    wasmBinary,
    createContext: () => canvas.getContext("2d", { alpha: false }), // For SDL's software renderer.
    printErr: (line) => console.warn((lastError = line)),
  });
  for (const folder of ["/Downloads", "/Opened"]) game.FS.mkdirTree(folder);
  const kept = await KeptFiles.open(game).catch(() => undefined);
  let isUnkept = !kept;
  const warnUnkept = () => {
    isUnkept = true;
    game.warn("the browser will not keep Petri's files, so save what you want to keep");
  };
  await startInTurn(async () => {
    const sharing = new Sharing(page.locks, kept, warnUnkept);
    await sharing.receive();
    listen(game);
    if (game.callMain([]) !== 0) throw new Error(lastError.replace(/^petri: /, ""));
    if (isUnkept) warnUnkept(); // The game could not show it before.
    play(sharing);
    await sharing.send();
  });
}

start().catch(showFailure);
