// The input that SDL does not take, or should not.

import { openFiles } from "./exchange.js";

/** @typedef {import("./petri.js").Game} Game */

export const keyboard = /** @type {HTMLInputElement} */ (document.getElementById("keyboard"));
export const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));

// A phone sends no key for Backspace, so there must always be something for it to delete.
const padding = " ".repeat(100);

/**
 * browser.cpp gives the commands of these other keys. Ctrl+V comes back as a paste.
 * @param {KeyboardEvent} event
 */
function isBrowsersKey({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  if (["F5", "F11", "F12"].includes(key)) return true;
  if (ctrlKey && !altKey && ["Tab", "PageUp", "PageDown"].includes(key)) return true;
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
  return (ctrlKey || metaKey) && !altKey && (shiftKey ? ["C", "I", "N", "R", "T", "W"] : ["L", "N", "Q", "R", "T", "V", "W"]).includes(letter);
}

/** Call it before SDL starts, so that these listeners come first. @param {Game} game */
export function listen(game) {
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    window.addEventListener(type, (event) => {
      if (event.target === keyboard && type === "keydown" && event.key === "Enter") game.typeCharacter("\n");
      const isOwn = event.target !== keyboard && (type === "keyup" || !isBrowsersKey(event));
      const isLetterDown = isOwn && type === "keydown" && /^[a-z]$/i.test(event.key);
      if (!isOwn || (event.metaKey && type !== "keyup")) event.stopImmediatePropagation();
      // A Mac's Command key serves as Ctrl.
      if (isLetterDown && event.metaKey) game.pressShortcut(event.key.toLowerCase(), event.shiftKey);
      if (isLetterDown && (event.metaKey || (event.altKey && !event.ctrlKey))) event.preventDefault();
    }, { capture: true });
  }

  let typed = [...padding];
  keyboard.addEventListener("focus", () => {
    typed = [...(keyboard.value = padding)];
    setTimeout(() => keyboard.setSelectionRange(padding.length, padding.length));
  });
  keyboard.addEventListener("input", () => {
    const now = [...keyboard.value];
    let same = 0;
    while (same < typed.length && typed[same] === now[same]) ++same;
    for (const character of [..."\b".repeat(typed.length - same), ...now.slice(same)]) game.typeCharacter(character);
    typed = now;
  });

  window.addEventListener("paste", (event) => {
    event.preventDefault();
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (files.length > 0 && text === "") openFiles(game, files);
    else game.paste(text);
  });
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) openFiles(game, files);
    else game.paste(event.dataTransfer?.getData("text/plain") ?? "");
  });
  picker.addEventListener("change", () => {
    openFiles(game, [...(picker.files ?? [])], picker.dataset.use === "stamp");
    picker.value = "";
  });
  window.addEventListener("contextmenu", (event) => event.target === keyboard || event.preventDefault());
}
