// Files that come from the player and go to them.

import { replace, versionsIn } from "./files.js";

/** @typedef {import("./petri.js").Game} Game */

const maxOpenedBytes = 2 ** 30;
// Earlier files stay while they are small, for Recent and for an open that has not got to them yet.
const maxLingeringBytes = 64 << 20;

/** @type {(sizes: {size: number}[]) => number} */
const bytesOf = (sizes) => sizes.reduce((sum, { size }) => sum + size, 0);

/**
 * Opens each pattern, or takes the first as a stamp. Any rule files that come with them are put beside them.
 * @param {Game} game
 * @param {File[]} chosen
 */
export async function openFiles(game, chosen, asStamp = false) {
  if (chosen.length === 0) return;
  const openable = chosen.filter((file) => !/\.(colors|icons)$/i.test(file.name));
  const patterns = openable.filter((file) => !/\.(rule|table|tree)$/i.test(file.name));
  const wanted = patterns.length > 0 ? patterns : [openable[0] ?? chosen[0]];
  const pathOf = (/** @type {File} */ file) => `/Opened/${file.name}`;
  try {
    if (bytesOf(chosen) > maxOpenedBytes) throw new Error("Petri takes at most 1 GiB at a time in a browser");
    const contents = await Promise.all(chosen.map((file) => file.arrayBuffer()));
    const earlier = [...versionsIn(game.FS, "/Opened").keys()];
    if (bytesOf(earlier.map((path) => game.FS.stat(path))) > maxLingeringBytes) for (const path of earlier) game.FS.unlink(path);
    chosen.forEach((file, index) => replace(game.FS, pathOf(file), { bytes: new Uint8Array(contents[index]), written: Date.now() }));
    if (asStamp) game.takeAsStamp(pathOf(wanted[0]));
    else for (const file of wanted) game.openFile(pathOf(file));
  } catch (error) {
    game.warn(`cannot read ${wanted.map(({ name }) => name).join(", ")}: ${error instanceof Error ? error.message : error}`);
  }
}

/** @type {(contents: Blob, name: string) => void} */
export function handOver(contents, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Hands over what the game has saved.
 * @param {Game} game
 */
export function sendDownloads(game) {
  for (const path of versionsIn(game.FS, "/Downloads").keys()) {
    handOver(new Blob([game.FS.readFile(path)], { type: "application/octet-stream" }), path.slice(path.lastIndexOf("/") + 1));
    game.FS.unlink(path);
  }
}
