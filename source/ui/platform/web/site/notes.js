// IndexedDB sometimes drops the writes of a page that is being closed. So a tab that may be closing also
// notes its small unconfirmed changes in localStorage, which takes them at once, under the tab's name.
// Once it has gone, any other tab makes those changes for it.

import { read, replace, statusOf } from "./files.js";
import { mergeChange, needsMerging } from "./merging.js";
import { site, tabName } from "./site_name.js";

/** @typedef {import("./petri.js").Game} Game */
/** @typedef {{sent: number, base?: Uint8Array}} Change `base` is what it replaced, if that may need merging. */
/**
 * A deleted file has no bytes. A new file's base is null, and only one that may need merging has any.
 * @typedef {{path: string, bytes?: number[], written: number, base?: number[] | null}} Noted
 */

const maxNotedBytes = 500_000; // As JSON, under half of what localStorage holds.

/** @param {() => void} useNotes */
function ifPossible(useNotes) {
  try {
    useNotes();
  } catch {
    // localStorage is full or turned off. IndexedDB still keeps the files.
  }
}

/** @param {Iterable<string>} tabs */
export function removeNotes(tabs) {
  for (const tab of tabs) ifPossible(() => localStorage.removeItem(tab));
}

/**
 * Notes all of the changes or none, since one file may take another's place.
 * @type {(game: Game, changes: Map<string, Change>) => void}
 */
export function writeNote({ FS: files }, changes) {
  removeNotes([tabName]);
  const bytes = [...changes].reduce((sum, [path, { base }]) => sum + (statusOf(files, path)?.size ?? 0) + (base?.length ?? 0), 0);
  if (changes.size === 0 || bytes > maxNotedBytes) return;
  /** @type {Noted[]} */
  const note = [...changes].map(([path, { sent, base }]) => {
    const contents = read(files, path);
    return {
      path,
      bytes: contents && Array.from(contents.bytes),
      written: contents?.written ?? sent,
      base: needsMerging(path) ? (base ? Array.from(base) : null) : undefined,
    };
  });
  ifPossible(() => localStorage.setItem(tabName, JSON.stringify(note)));
}

/**
 * By tab, the notes of those that are wanted.
 * @param {(tab: string) => boolean} isWanted
 */
export function readNotes(isWanted) {
  /** @type {Map<string, Noted[]>} */
  const notes = new Map();
  ifPossible(() => {
    for (const tab of Object.keys(localStorage)) {
      if (tab.startsWith(`${site} `) && isWanted(tab)) ifPossible(() => notes.set(tab, [...JSON.parse(localStorage[tab])]));
    }
  });
  return notes;
}

/**
 * Makes the change, unless the file has been written since.
 * @type {(game: Game, noted: Noted) => void}
 */
export function applyNoted(game, { path, bytes, written, base }) {
  const contents = bytes && { bytes: Uint8Array.from(bytes), written };
  if (base !== undefined) return mergeChange(game, path, base ? Uint8Array.from(base) : undefined, contents?.bytes);
  if (written >= (statusOf(game.FS, path)?.written ?? 0)) replace(game.FS, path, contents);
}
