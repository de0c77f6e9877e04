// Keeps the game's files below /home in IndexedDB. Emscripten's own IDBFS reads before it writes, which
// a page that is being closed has no time for.

/** @typedef {import("./petri.js").Files} Files */
/** @typedef {{bytes: Uint8Array, written: number}} Kept */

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

/**
 * Brings the kept files back, and returns a function that keeps whatever has changed since.
 * @param {Files} files
 * @param {() => void} onFailure
 */
export async function restoreFiles(files, onFailure) {
  // Sites on one host share their storage.
  const opening = indexedDB.open(`petri ${new URL(".", location.href).pathname}`, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(store);
  const database = await answerTo(opening);
  const stored = database.transaction(store).objectStore(store);
  const [paths, contents] = await Promise.all([answerTo(stored.getAllKeys()), answerTo(stored.getAll())]);
  paths.map(String).forEach((path, index) => {
    const { bytes, written } = /** @type {Kept} */ (contents[index]);
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes);
    files.utime(path, written, written);
  });

  let kept = versionsIn(files, "/home");
  return () => {
    const versions = versionsIn(files, "/home");
    const changed = [...new Set([...kept.keys(), ...versions.keys()])].filter((path) => kept.get(path) !== versions.get(path));
    kept = versions;
    if (changed.length === 0) return;
    const transaction = database.transaction(store, "readwrite");
    transaction.onabort = onFailure;
    for (const path of changed) {
      if (!versions.has(path)) transaction.objectStore(store).delete(path);
      else transaction.objectStore(store).put({ bytes: files.readFile(path), written: files.stat(path).mtime.getTime() }, path);
    }
    transaction.commit();
  };
}

/** Whether a tab that was opened earlier has the autosave. After a reload, the old page may take a moment to let go. */
export function isAnotherTabOpen() {
  return new Promise((/** @type {(isOpen: boolean) => void} */ resolve) => {
    const hold = () => new Promise(() => resolve(false));
    navigator.locks.request(`petri ${new URL(".", location.href).pathname}`, { signal: AbortSignal.timeout(1000) }, hold).catch(() => resolve(true));
  });
}
