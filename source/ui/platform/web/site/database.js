// The connection to IndexedDB. A browser may close it at any time, as Safari does to a tab in the background.

import { site } from "./site_name.js";

const store = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Database {
  /** @type {IDBDatabase | undefined} */
  #connection;
  /** @type {Promise<IDBDatabase> | undefined} */
  #opening;
  #onEmptied;

  /** @param {() => void} onEmptied For when the database is found to be new, as after the site's data was cleared. */
  constructor(onEmptied) {
    this.#onEmptied = onEmptied;
  }

  /**
   * @template T
   * @param {(records: IDBObjectStore) => Promise<T>} work
   */
  read(work) {
    return this.#connected((connection) => work(connection.transaction(store).objectStore(store)));
  }

  /**
   * With a connection it starts at once, since the page may be closing. It ends once all is written.
   * @template T
   * @param {(records: IDBObjectStore) => T} work
   * @returns {Promise<T>}
   */
  write(work) {
    return this.#connected((connection) => new Promise((resolve, reject) => {
      const transaction = connection.transaction(store, "readwrite");
      const result = work(transaction.objectStore(store));
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
      transaction.commit();
    }));
  }

  /**
   * After any failure the connection is in doubt, so the next work gets a new one.
   * @template T
   * @param {(connection: IDBDatabase) => Promise<T>} work
   */
  async #connected(work) {
    const connection = this.#connection ?? (await (this.#opening ??= this.#open().finally(() => (this.#opening = undefined))));
    try {
      return await work(connection);
    } catch (error) {
      this.#drop(connection);
      throw error;
    }
  }

  async #open() {
    const opening = indexedDB.open(site, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore(store);
      this.#onEmptied();
    };
    const connection = await answerTo(opening);
    connection.onclose = connection.onversionchange = () => this.#drop(connection);
    return (this.#connection = connection);
  }

  /** @param {IDBDatabase} connection */
  #drop(connection) {
    connection.close();
    if (this.#connection === connection) this.#connection = undefined;
  }
}
