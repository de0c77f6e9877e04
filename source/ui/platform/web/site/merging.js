// A tab hears of another's writes a moment late. A board is safe from that, as one tab holds its lock for
// as long as it is open. The settings and the library are locked too briefly, so two tabs may each change
// the same version of a file. This keeps both changes.

import { read, replace, versionsIn } from "./files.js";

/** @typedef {import("./petri.js").Game} Game */
/** @typedef {Uint8Array | undefined} Bytes Undefined if there is no such file. */

const settingsPath = "/home/config/petri/settings.toml";
const patternsFolder = "/home/data/petri/patterns";

/** @param {string} path */
export const needsMerging = (path) => path === settingsPath || path.startsWith(`${patternsFolder}/`);

/** @type {(a: Bytes, b: Bytes) => boolean} */
const same = (a, b) => (a && b ? a.length === b.length && a.every((byte, index) => byte === b[index]) : a === b);

/** @type {(game: Game, path: string, bytes: Bytes) => void} */
const write = (game, path, bytes) => replace(game.FS, path, bytes && { bytes, written: Date.now() });

/** @type {(game: Game, base: Bytes, theirs: Uint8Array) => void} */
function mergeSettings(game, base, theirs) {
  write(game, "/tmp/base.toml", base);
  write(game, "/tmp/theirs.toml", theirs);
  const failure = game.mergeSettings("/tmp/base.toml", "/tmp/theirs.toml", settingsPath);
  if (failure) game.warn(failure);
}

/** @type {(game: Game, path: string, theirs: Uint8Array) => void} */
function keepBothPatterns(game, path, theirs) {
  game.FS.mkdirTree(patternsFolder);
  const paths = versionsIn(game.FS, patternsFolder);
  // Another tab may have kept both already.
  if ([...paths.keys()].some((other) => same(read(game.FS, other)?.bytes, theirs))) return;
  let numbered = path;
  for (let copy = 2; paths.has(numbered); ++copy) numbered = path.replace(/(\.\w+)?(\.gz)?$/, ` ${copy}$&`);
  write(game, numbered, theirs);
}

/**
 * Takes in another tab's change of a file from `base` to `theirs`.
 * @type {(game: Game, path: string, base: Bytes, theirs: Bytes) => void}
 */
export function mergeChange(game, path, base, theirs) {
  const ours = read(game.FS, path)?.bytes;
  if (same(theirs, base) || same(theirs, ours)) return;
  if (same(ours, base)) write(game, path, theirs);
  else if (theirs && path === settingsPath) mergeSettings(game, base, theirs);
  else if (theirs) keepBothPatterns(game, path, theirs);
}
