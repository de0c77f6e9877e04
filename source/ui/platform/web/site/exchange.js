// Files that come from the player and go to them.

import { versionsIn } from "./files.js";

/** @typedef {import("./petri.js").Game} Game */

const maxFileBytes = 2 ** 30;

/**
 * Opens the first pattern, or takes it as a stamp. Any rule files that come with it are put beside it.
 * @param {Game} game
 * @param {File[]} chosen
 */
export async function openFiles(game, chosen, asStamp = false) {
  const first = chosen.find((file) => !file.name.toLowerCase().endsWith(".rule")) ?? chosen[0];
  if (!first) return;
  const pathOf = (/** @type {File} */ file) => `/Opened/${file.name}`;
  try {
    const wanted = chosen.filter((file) => file === first || file.name.toLowerCase().endsWith(".rule"));
    if (wanted.some((file) => file.size > maxFileBytes)) throw new Error("it is larger than the 1 GiB that Petri takes in a browser");
    const contents = await Promise.all(wanted.map((file) => file.arrayBuffer()));
    for (const old of versionsIn(game.FS, "/Opened").keys()) game.FS.unlink(old);
    wanted.forEach((file, index) => game.FS.writeFile(pathOf(file), new Uint8Array(contents[index]), { canOwn: true }));
    if (asStamp) game.takeAsStamp(pathOf(first));
    else game.openFile(pathOf(first));
  } catch (error) {
    game.warn(`cannot read ${first.name}: ${error instanceof Error ? error.message : error}`);
  }
}

/**
 * Hands over what the game has saved.
 * @param {Game} game
 */
export function sendDownloads(game) {
  for (const path of versionsIn(game.FS, "/Downloads").keys()) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([game.FS.readFile(path)], { type: "application/octet-stream" }));
    link.download = path.slice(path.lastIndexOf("/") + 1);
    link.click();
    game.FS.unlink(path);
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}
