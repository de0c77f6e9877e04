// The input that SDL does not take, or should not.

import { openFiles } from "./exchange.js";

/** @typedef {import("./petri.js").Game} Game */

export const keyboard = /** @type {HTMLInputElement} */ (document.getElementById("keyboard"));
export const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));

// A phone sends no key for Backspace, so there must always be something for it to delete.
const padding = " ".repeat(100);

/** Call it before SDL starts, so that these listeners come first. @param {Game} game */
export function listen(game) {
  window.addEventListener("keydown", (event) => event.target === keyboard && event.key === "Enter" && game.typeCharacter("\n"), { capture: true });
  // SDL would take it for a finger that was lifted.
  window.addEventListener("touchcancel", () => game.cancelTouches(), { capture: true });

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
