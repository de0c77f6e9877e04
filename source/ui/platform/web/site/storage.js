// Keeps the game's files below /home in IndexedDB. Emscripten's own IDBFS reads before it writes, which
// a page that is being closed has no time for. Even a plain write is then sometimes dropped, so small
// changes that IndexedDB has not confirmed are also noted in localStorage, which takes them at once.

/** @typedef {import("./petri.js").Files} Files */
/** @typedef {{bytes: Uint8Array, written: number}} Kept */
/** @typedef {{path: string, bytes?: number[], written: number}} Noted A deleted file has no bytes. */

// Sites on one host share their storage.
const site = `petri ${new URL(".", location.href).pathname}`;
const store = "files";
const ownNote = `${site} ${Math.random()}`;
const maxNotedBytes = 500_000; // As JSON, under half of what localStorage holds.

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

/**
 * By path, what tells one version of each finished file from another.
 * @param {Files} files
 * @param {string} folder
 * @param {Map<string, string>} versions
 */
export function versionsIn(files, folder, versions = new Map()) {
  for (const name of files.readdir(folder)) {
    if (/^\.\.?$|^\.petri-.*\.tmp$|\.lock$/.test(name)) continue;
    const path = `${folder}/${name}`;
    const { mode, ino, size, mtime } = files.stat(path);
    if (files.isDir(mode)) versionsIn(files, path, versions);
    else versions.set(path, `${ino} ${size} ${mtime.getTime()}`);
  }
  return versions;
}

/** @type {(files: Files, path: string) => Kept} */
const read = (files, path) => ({ bytes: files.readFile(path), written: files.stat(path).mtime.getTime() });

/** @type {(files: Files, path: string, kept: Kept) => void} */
function write(files, path, { bytes, written }) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, bytes);
  files.utime(path, written, written);
}

/**
 * Notes all of the changes or none, since one file may take another's place.
 * @type {(files: Files, paths: string[], present: Map<string, string>) => void}
 */
function note(files, paths, present) {
  localStorage.removeItem(ownNote);
  if (paths.reduce((sum, path) => sum + (present.has(path) ? files.stat(path).size : 0), 0) > maxNotedBytes) return;
  /** @type {Noted[]} */
  const changes = paths.map((path) => {
    if (!present.has(path)) return { path, written: Date.now() };
    const { bytes, written } = read(files, path);
    return { path, bytes: Array.from(bytes), written };
  });
  localStorage.setItem(ownNote, JSON.stringify(changes));
}

/**
 * Applies what tabs have noted, except to a file that has been written since. Returns the notes' keys.
 * @type {(files: Files) => string[]}
 */
function applyNotes(files) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${site} `));
  for (const { path, bytes, written } of keys.flatMap((key) => /** @type {Noted[]} */ (JSON.parse(localStorage[key])))) {
    if (files.analyzePath(path).exists) {
      if (written < files.stat(path).mtime.getTime()) continue;
      files.unlink(path);
    }
    if (bytes) write(files, path, { bytes: Uint8Array.from(bytes), written });
  }
  return keys;
}

/** @param {() => void} useNotes */
function ifPossible(useNotes) {
  try {
    useNotes();
  } catch {
    // localStorage is full or turned off. IndexedDB still keeps the files.
  }
}

/**
 * Brings the kept files back, and returns a function that keeps whatever has changed since.
 * @param {Files} files
 * @param {() => void} onFailure
 * @returns {Promise<(isLeaving: boolean) => void>}
 */
export async function restoreFiles(files, onFailure) {
  const opening = indexedDB.open(site, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(store);
  const database = await answerTo(opening);
  const records = database.transaction(store).objectStore(store);
  const [paths, contents] = await Promise.all([answerTo(records.getAllKeys()), answerTo(records.getAll())]);
  paths.forEach((path, index) => write(files, String(path), contents[index]));
  let sent = versionsIn(files, "/home");
  const notes = [ownNote];
  ifPossible(() => notes.push(...applyNotes(files)));

  /** @type {Map<string, IDBTransaction>} */
  const unconfirmed = new Map();
  /** @param {string[]} changed */
  const send = (changed) => {
    const transaction = database.transaction(store, "readwrite");
    transaction.onabort = onFailure;
    transaction.oncomplete = () => {
      for (const path of changed) if (unconfirmed.get(path) === transaction) unconfirmed.delete(path);
      if (unconfirmed.size === 0) ifPossible(() => notes.forEach((key) => localStorage.removeItem(key)));
    };
    for (const path of changed) {
      unconfirmed.set(path, transaction);
      if (sent.has(path)) transaction.objectStore(store).put(read(files, path), path);
      else transaction.objectStore(store).delete(path);
    }
    transaction.commit();
  };
  return (isLeaving) => {
    const before = sent;
    sent = versionsIn(files, "/home");
    const changed = [...new Set([...before.keys(), ...sent.keys()])].filter((path) => before.get(path) !== sent.get(path));
    if (changed.length > 0) send(changed);
    if (isLeaving && unconfirmed.size > 0) ifPossible(() => note(files, [...unconfirmed.keys()], sent));
  };
}

/** Whether a tab that was opened earlier has the autosave. After a reload, the old page may take a moment to let go. */
export function isAnotherTabOpen() {
  return new Promise((/** @type {(isOpen: boolean) => void} */ resolve) => {
    const hold = () => new Promise(() => resolve(false));
    navigator.locks.request(site, { signal: AbortSignal.timeout(1000) }, hold).catch(() => resolve(true));
  });
}
