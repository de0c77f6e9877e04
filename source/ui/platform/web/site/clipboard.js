// The system's clipboard, as far as the browser allows it.

import { openFiles } from "./exchange.js";

/** @typedef {import("./petri.js").Game} Game */

export class GameClipboard {
  #game;
  /** @type {{give(text: string): void, giveUp(): void, written: Promise<void>} | undefined} */
  #expected;
  /** @type {{text: string, wasRefused: boolean} | undefined} Until something may have been copied elsewhere. */
  #lastCopy;
  #middleReleaseMs = -Infinity;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    window.addEventListener("blur", () => (this.#lastCopy = undefined));
    // On Linux, releasing the middle button also pastes.
    window.addEventListener("mouseup", ({ button }) => button === 1 && (this.#middleReleaseMs = performance.now()), { capture: true });
    window.addEventListener("keydown", () => (this.#middleReleaseMs = -Infinity), { capture: true });
    window.addEventListener("paste", (event) => {
      event.preventDefault();
      if (performance.now() - this.#middleReleaseMs < 1000) return;
      const files = [...(event.clipboardData?.files ?? [])];
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (this.#lastCopy?.wasRefused) game.paste(this.#lastCopy.text);
      else if (files.length > 0 && text === "") openFiles(game, files);
      else game.paste(text);
    });
  }

  /** Begins a copy amid the event that asked for it, which is all that Safari allows. */
  expectCopy() {
    this.#expected?.giveUp();
    /** @type {(text: string) => void} */
    let give = () => {};
    let giveUp = () => {};
    const contents = new Promise((resolve, reject) => {
      give = (text) => resolve(new Blob([text], { type: "text/plain" }));
      giveUp = reject;
    });
    const written = (async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": contents })]))();
    for (const promise of [contents, written]) promise.catch(() => {});
    this.#expected = { give, giveUp, written };
  }

  /** @param {string} text */
  async copy(text) {
    const copy = { text, wasRefused: false };
    this.#lastCopy = copy;
    const expected = this.#expected;
    this.#expected = undefined;
    // If the expected copy came to nothing long ago, the browser may have given it up.
    const afresh = async () => navigator.clipboard.writeText(text);
    expected?.give(text);
    await (expected?.written.catch(afresh) ?? afresh()).catch(() => {
      copy.wasRefused = true;
      this.#game.takeBack("the browser refused Petri the clipboard, so this can be pasted only here");
    });
  }

  /** For a paste from the game's own menu. */
  async askForPaste() {
    const own = this.#lastCopy;
    const read = async () => (own?.wasRefused ? own.text : navigator.clipboard.readText());
    const text = await read().catch(() => own?.text);
    if (text === undefined) this.#game.warn("the browser would not let Petri read the clipboard; allow that, or paste with the keyboard");
    else this.#game.paste(text);
  }
}
