// Keeps the game's files below /home in IndexedDB, by path. A tab writes only the files that it has changed.
// Emscripten's own IDBFS reads before it writes, which a page that is being closed has no time for.

import { read, replace, statusOf, versionsIn } from "./files.js";
import { mergeChange, needsMerging } from "./merging.js";
import { applyNoted, readNotes, removeNotes, writeNote } from "./notes.js";
import { site, tabName } from "./site_name.js";

/** @typedef {import("./petri.js").Game} Game */
/** @typedef {import("./files.js").Contents} Contents */

const store = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {(before: Map<string, string>, after: Map<string, string>) => string[]} */
const changedPaths = (before, after) => [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));

export class KeptFiles {
  #game;
  #database;
  /** @type {Map<string, string>} Of each file as it was last sent or received. */
  #versions = new Map();
  /** @type {Map<string, Uint8Array | undefined>} The same versions, of the files that may need merging. */
  #bases = new Map();
  /** @type {Map<string, import("./notes.js").Change & {transaction: IDBTransaction}>} */
  #unconfirmed = new Map();
  /** @type {Set<string>} The closed tabs whose notes have been applied. */
  #closedTabs = new Set();

  /** @param {Game} game */
  static async open(game) {
    const opening = indexedDB.open(site, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(store);
    return new KeptFiles(game, await answerTo(opening));
  }

  /**
   * @param {Game} game
   * @param {IDBDatabase} database
   */
  constructor(game, database) {
    this.#game = game;
    this.#database = database;
  }

  /**
   * Takes in what other tabs have done to the files that may be stale, and what closed ones have noted.
   * @param {((path: string) => boolean) | undefined} mayBeStale
   * @param {Set<string>} openTabs
   */
  async receive(mayBeStale, openTabs) {
    // First, since another tab may move a note into the database at any moment.
    const notes = readNotes((tab) => tab !== tabName && !openTabs.has(tab) && !this.#closedTabs.has(tab));
    if (!mayBeStale && notes.size === 0) return;
    const noted = [...notes.values()].flat().sort((a, b) => a.written - b.written);
    await this.#load((path) => mayBeStale?.(path) || noted.some((change) => change.path === path));
    for (const change of noted) applyNoted(this.#game, change);
    for (const tab of notes.keys()) this.#closedTabs.add(tab);
    if (notes.size > 0 && changedPaths(this.#versions, this.#present()).length === 0) this.#removeSpentNotes();
  }

  /**
   * Starts at once to write whatever has changed, and gives those paths once that is done.
   * @returns {Promise<string[]>}
   */
  async send() {
    const before = this.#versions;
    const changed = changedPaths(before, (this.#versions = this.#present()));
    if (changed.length === 0) return changed;
    const transaction = this.#database.transaction(store, "readwrite");
    const records = transaction.objectStore(store);
    const merges = changed.filter(needsMerging).map((path) => {
      const base = this.#bases.get(path);
      const displaced = records.get(path);
      return () => mergeChange(this.#game, path, base, displaced.result?.bytes);
    });
    for (const path of changed) {
      const { base } = this.#unconfirmed.get(path) ?? { base: this.#bases.get(path) };
      this.#unconfirmed.set(path, { transaction, base, sent: Date.now() });
      const contents = read(this.#game.FS, path);
      if (needsMerging(path)) this.#bases.set(path, contents?.bytes);
      if (contents) records.put(contents, path);
      else records.delete(path);
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      transaction.commit();
    });
    for (const path of changed) if (this.#unconfirmed.get(path)?.transaction === transaction) this.#unconfirmed.delete(path);
    for (const merge of merges) merge();
    this.#removeSpentNotes();
    return changed;
  }

  noteUnconfirmed() {
    writeNote(this.#game, this.#unconfirmed);
  }

  #present() {
    return versionsIn(this.#game.FS, "/home");
  }

  #removeSpentNotes() {
    if (this.#unconfirmed.size === 0) removeNotes([tabName, ...this.#closedTabs]);
  }

  /** @param {(path: string) => boolean} isWanted */
  async #load(isWanted) {
    const records = this.#database.transaction(store).objectStore(store);
    const keys = (await answerTo(records.getAllKeys())).map(String);
    const paths = [...new Set([...keys, ...this.#versions.keys()])].filter(isWanted);
    /** @type {(Contents | undefined)[]} */
    const found = await Promise.all(paths.map((path) => answerTo(records.get(path))));

    // This tab's own changes will reach the database later, and are merged then.
    const own = new Set([...changedPaths(this.#versions, this.#present()), ...this.#unconfirmed.keys()]);
    const received = paths.filter((path, index) => {
      const [here, there] = [statusOf(this.#game.FS, path), found[index]];
      if (own.has(path) || (here?.written === there?.written && here?.size === there?.bytes.length)) return false;
      replace(this.#game.FS, path, there);
      if (needsMerging(path)) this.#bases.set(path, there?.bytes);
      return true;
    });
    const present = this.#present();
    for (const path of received) {
      const version = present.get(path);
      if (version) this.#versions.set(path, version);
      else this.#versions.delete(path);
    }
  }
}
