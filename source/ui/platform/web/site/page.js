// Starts the game, and does for it what browser.cpp asks.

import { BackButton } from "./back_button.js";
import { takeOverCaption } from "./caption.js";
import { GameClipboard } from "./clipboard.js";
import { isEmbedded, leaveScrollingToPage } from "./embedding.js";
import { makeFrames } from "./frames.js";
import { hasGraphicsCard, restartAfterLostContext } from "./graphics.js";
import { keyboard, listen, picker } from "./input.js";
import { startKeeping } from "./keeping.js";
import { listenToKeys } from "./keys.js";
import { Locks } from "./locks.js";
import { comeUnderServiceWorker, keepForOffline } from "./offline.js";
import { Refusal, loadProgram, requireWebAssembly } from "./program.js";
import { Recording, recorderExtension } from "./recorder.js";

/** @typedef {import("./petri.js").Game} Game */

const isFramed = window.top !== window;
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
const curtain = /** @type {HTMLElement} */ (document.getElementById("curtain"));
const words = /** @type {HTMLElement} */ (document.getElementById("words"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const openingLink = isEmbedded ? takeOverCaption(location.hash.slice(1), canvas) : location.hash.slice(1);

/** @type {Game} */
let game;
/** @type {GameClipboard} */
let clipboard;
/** @type {BackButton | undefined} */
let backButton;
let lastError = "";
/** @type {PointerEvent | undefined} */
let lastTap;
canvas.addEventListener("pointerup", (event) => (lastTap = event));

const page = {
  locks: new Locks(),
  isEmbedded,
  isForThumbs: () => matchMedia("(pointer: coarse)").matches,
  hasGraphicsCard,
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
  offerBack: (/** @type {boolean} */ isWanted) => backButton?.offer(isWanted),
  expectCopy: () => clipboard.expectCopy(),
  copy: (/** @type {string} */ text) => void clipboard.copy(text),
  askForPaste: () => void clipboard.askForPaste(),
  /** @param {boolean} asStamp */
  pickFile(asStamp) {
    picker.dataset.use = asStamp ? "stamp" : "open";
    picker.click();
  },
  recorderExtension,
  record: (/** @type {string} */ name) => new Recording(name, (text) => game.warn(text)),
  linkAddress: () => location.origin + location.pathname,
  openingLink: () => openingLink,
  // With the caption that the game was not given.
  open: (/** @type {string} */ address) => void open(address.replace(`#${openingLink}`, () => location.hash), "_blank"),
};

/** @param {unknown} error */
function showFailure(error) {
  const cause = error instanceof Error ? error.message : String(error);
  words.textContent = error instanceof Refusal ? cause : `Petri has stopped: ${cause}. Reload the page to start again.`;
  progress.hidden = true;
  curtain.hidden = false;
}

// The game shows them on its canvas, where a screen reader finds nothing.
function readOutWarnings() {
  const alert = /** @type {HTMLElement} */ (document.getElementById("alert"));
  for (const name of /** @type {const} */ (["warn", "takeBack"])) {
    const show = game[name];
    game[name] = (text) => show((alert.textContent = text));
  }
}

function followBrowser() {
  window.addEventListener("hashchange", () => location.reload());
  canvas.addEventListener("webglcontextlost", restartAfterLostContext);
  document.addEventListener("fullscreenchange", () => game.wake());
  // SDL hears of a new size, but not of a move to a screen of another density.
  const watchDensity = () => matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
    dispatchEvent(new Event("resize"));
    watchDensity();
  }, { once: true });
  watchDensity();
}

/** @param {boolean} hasThreads */
function play(hasThreads) {
  clipboard = new GameClipboard(game);
  if (page.isForThumbs() && !isFramed) backButton = new BackButton(game.goBack);
  if (isEmbedded) leaveScrollingToPage(game, canvas);
  listen(game);
  listenToKeys();
  if (game.callMain([]) !== 0) throw new Error(lastError.replace(/^petri: /, ""));
  makeFrames(game, canvas, { hasThreads, onFirstFrame: () => (curtain.hidden = true), onFailure: showFailure });
  followBrowser();
}

async function start() {
  // A page that the browser has set aside has missed what other tabs did.
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  requireWebAssembly();
  const standsAlone = !isFramed && !isEmbedded;
  if (standsAlone) await comeUnderServiceWorker();
  const hasThreads = crossOriginIsolated && "SharedArrayBuffer" in globalThis && !isEmbedded;
  const options = {
    canvas,
    page,
    createContext: () => canvas.getContext("2d", { alpha: false }), // For SDL's software renderer.
    printErr: (/** @type {string} */ line) => console.warn((lastError = line)),
  };
  game = await loadProgram(hasThreads, options, (fraction) => (progress.value = 0.9 * fraction));
  readOutWarnings();
  for (const folder of ["/Downloads", "/Opened"]) game.FS.mkdirTree(folder);
  if (isEmbedded) play(hasThreads);
  else await startKeeping(game, page.locks, () => play(hasThreads));
  if (standsAlone) keepForOffline().catch(() => {}); // The storage is full, or turned off.
}

start().catch(showFailure);
