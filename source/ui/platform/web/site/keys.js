// Which keys the game gets, and in what form.

import { isEmbedded } from "./embedding.js";
import { keyboard } from "./input.js";

/**
 * browser.cpp gives the commands of these other keys. Ctrl+V comes back as a paste.
 * @param {KeyboardEvent} event
 */
function isBrowsersKey({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  if (["F5", "F11", "F12"].includes(key) || (isEmbedded && key === "Tab")) return true;
  if (altKey) return key === "Home";
  if (!ctrlKey && !metaKey) return false;
  const isZoom = ["+", "=", "-", "_", "0"].includes(key) || ["Digit0", "Numpad0"].includes(code);
  if (isZoom || ["Tab", "PageUp", "PageDown"].includes(key)) return true;
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (metaKey && ["H", "M", "Backquote"].includes(letter)) return true; // A Mac's windows.
  return (shiftKey ? ["C", "I", "N", "R", "T", "W"] : ["L", "N", "Q", "R", "T", "V", "W"]).includes(letter);
}

/** A Mac's Command key serves as Ctrl: SDL is told that Ctrl is down for as long as Command is. */
class CommandKey {
  static #control = { key: "Control", code: "ControlLeft", keyCode: 17, location: 1 };
  #isDown = false;
  /** @type {Map<string, KeyboardEventInit>} A Mac tells of no other key's release while Command is down. */
  #unreleased = new Map();
  isTelling = false;

  /** @param {KeyboardEvent} event Before SDL hears of it. */
  follow({ type, metaKey, repeat, key, code, keyCode }) {
    const isDown = key === "Meta" ? type === "keydown" : metaKey;
    for (const [heldCode, held] of this.#unreleased) {
      if (isDown && (heldCode !== code || repeat || type === "keypress")) continue;
      this.#unreleased.delete(heldCode);
      this.#tell("keyup", held);
    }
    if (isDown !== this.#isDown) this.#tell(isDown ? "keydown" : "keyup", CommandKey.#control);
    this.#isDown = isDown;
    if (isDown && type === "keydown" && !["Meta", "Shift", "Alt", "Control"].includes(key)) this.#unreleased.set(code, { key, code, keyCode });
  }

  /** SDL lets go of every key when the page loses the focus. */
  forget() {
    this.#isDown = false;
    this.#unreleased.clear();
  }

  /** @type {(type: string, key: KeyboardEventInit) => void} */
  #tell(type, key) {
    this.isTelling = true;
    dispatchEvent(new KeyboardEvent(type, key));
    this.isTelling = false;
  }
}

/** Call it before SDL starts, so that these listeners come first. */
export function listenToKeys() {
  const command = new CommandKey();
  window.addEventListener("blur", () => command.forget());
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    window.addEventListener(type, (event) => {
      if (command.isTelling) return;
      if (event.target === keyboard) return event.stopImmediatePropagation();
      command.follow(event);
      if (type === "keyup") return;
      if (isBrowsersKey(event) || (type === "keypress" && event.metaKey)) return event.stopImmediatePropagation();
      // SDL would leave these to the browser too, which has Alt+Left for going back.
      const isAltChord = event.altKey && !event.ctrlKey && /^([a-z]|\w{2,})$/i.test(event.key);
      if (type === "keydown" && (event.metaKey || isAltChord)) event.preventDefault();
    }, { capture: true });
  }
}
