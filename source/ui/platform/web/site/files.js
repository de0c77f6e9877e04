// The game's files, which are in the page's memory.

/** @typedef {import("./petri.js").Files} Files */
/** @typedef {{bytes: Uint8Array, written: number}} Contents */

/**
 * By path, what tells one version of each finished file from another.
 * @param {Files} files
 * @param {string} folder
 * @param {Map<string, string>} versions
 */
export function versionsIn(files, folder, versions = new Map()) {
  for (const name of files.readdir(folder)) {
    if (/^\.\.?$|^\.petri-.*\.tmp$/.test(name)) continue;
    const path = `${folder}/${name}`;
    const { mode, ino, size, mtime } = files.stat(path);
    if (files.isDir(mode)) versionsIn(files, path, versions);
    else versions.set(path, `${ino} ${size} ${mtime.getTime()}`);
  }
  return versions;
}

/** @type {(files: Files, path: string) => {size: number, written: number} | undefined} */
export function statusOf(files, path) {
  if (!files.analyzePath(path).exists) return undefined;
  const { size, mtime } = files.stat(path);
  return { size, written: mtime.getTime() };
}

/** @type {(files: Files, path: string) => Contents | undefined} */
export function read(files, path) {
  const status = statusOf(files, path);
  return status && { bytes: files.readFile(path), written: status.written };
}

/**
 * With no contents, it removes the file. Whatever has the old one open goes on reading that.
 * The bytes are not copied, and become the file's own.
 * @type {(files: Files, path: string, contents?: Contents) => void}
 */
export function replace(files, path, contents) {
  if (statusOf(files, path)) files.unlink(path);
  if (!contents) return;
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, contents.bytes, { canOwn: true });
  files.utime(path, contents.written, contents.written);
}
