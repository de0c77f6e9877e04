// Keeps the game's files below /home in IndexedDB, by path. A tab writes only the files that it has changed.
// Emscripten's own IDBFS reads before it writes, which a page that is being closed has no time for.

import { Database, answerTo } from "./database.js";
import { read, replace, statusOf, versionsIn } from "./files.js";
import { mergeChange, needsMerging } from "./merging.js";
import { applyNoted, readNotes, removeNotes, writeNote } from "./notes.js";
import { tabName } from "./site_name.js";

/** @typedef {import("./petri.js").Game} Game */
/** @typedef {import("./files.js").Contents} Contents */

// No file has this version, so one that is said to is sent again.
const unsent = "unsent";

/** @type {(before: Map<string, string>, after: Map<string, string>) => string[]} */
const changedPaths = (before, after) => [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));

export class KeptFiles {
  #game;
  #database;
  /** @type {Map<string, string>} Of each file as it was last sent or received. */
  #versions = new Map();
  /** @type {Map<string, Uint8Array | undefined>} The same versions, of the files that may need merging. */
  #bases = new Map();
  /** @type {Map<string, import("./notes.js").Change & {batch: string[]}>} */
  #unconfirmed = new Map();
  /** @type {Set<string>} The closed tabs whose notes have been applied. */
  #closedTabs = new Set();

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#database = new Database(() => this.#markUnsent([...this.#versions.keys()]));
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
    const batch = changed.map((path) => ({ path, contents: read(this.#game.FS, path), base: this.#bases.get(path) }));
    for (const { path, contents, base } of batch) {
      this.#unconfirmed.set(path, { base, ...this.#unconfirmed.get(path), batch: changed, sent: Date.now() });
      if (needsMerging(path)) this.#bases.set(path, contents?.bytes);
    }
    const displaced = await this.#database.write((records) => batch.map(({ path, contents }) => {
      const old = needsMerging(path) ? records.get(path) : undefined;
      if (contents) records.put(contents, path);
      else records.delete(path);
      return old;
    })).catch((error) => {
      this.#markUnsent(changed);
      for (const path of changed.filter(needsMerging)) this.#bases.set(path, this.#unconfirmed.get(path)?.base);
      throw error;
    });
    for (const path of changed) if (this.#unconfirmed.get(path)?.batch === changed) this.#unconfirmed.delete(path);
    batch.forEach(({ path, base }, index) => displaced[index] && mergeChange(this.#game, path, base, displaced[index].result?.bytes));
    this.#removeSpentNotes();
    return changed;
  }

  noteUnconfirmed() {
    writeNote(this.#game, this.#unconfirmed);
  }

  /** @param {string[]} paths */
  #markUnsent(paths) {
    for (const path of paths) this.#versions.set(path, unsent);
  }

  #present() {
    return versionsIn(this.#game.FS, "/home");
  }

  #removeSpentNotes() {
    if (this.#unconfirmed.size === 0) removeNotes([tabName, ...this.#closedTabs]);
  }

  /** @param {(path: string) => boolean} isWanted */
  async #load(isWanted) {
    const { paths, found } = await this.#database.read(async (records) => {
      const keys = (await answerTo(records.getAllKeys())).map(String);
      const wanted = [...new Set([...keys, ...this.#versions.keys()])].filter(isWanted);
      /** @type {(Contents | undefined)[]} */
      const contents = await Promise.all(wanted.map((path) => answerTo(records.get(path))));
      return { paths: wanted, found: contents };
    });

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
