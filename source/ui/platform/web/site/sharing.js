// Makes browser tabs share their files and locks as games on one computer do. Each tab has its own copy of
// the files. It sends its changes to IndexedDB and then tells the others, which read those paths again.

import { covers, namesHeldByOthers } from "./locks.js";
import { site } from "./site_name.js";

/** @typedef {import("./locks.js").Locks} Locks */
/** @typedef {import("./storage.js").KeptFiles} KeptFiles */

export class Sharing {
  #locks;
  #kept;
  #onFailure;
  #channel = new BroadcastChannel(site);
  /** @type {Set<string>} */
  #announced = new Set();
  #hasReadAll = false;
  #isSendDue = false;
  /** @type {Promise<unknown>} */
  #writes = Promise.resolve();
  #reads = Promise.resolve();

  /**
   * @param {Locks} locks
   * @param {KeptFiles | undefined} kept Undefined if the browser keeps nothing.
   * @param {() => void} onFailure
   */
  constructor(locks, kept, onFailure) {
    this.#locks = locks;
    this.#kept = kept;
    this.#onFailure = onFailure;
    this.#channel.onmessage = (/** @type {MessageEvent<string[]>} */ { data: paths }) => {
      for (const path of paths) this.#announced.add(path);
      this.receive();
    };
    addEventListener("storage", () => this.receive());
    // The game is in the middle of its work when it takes or releases a lock.
    locks.onChange = () => {
      if (!this.#isSendDue) queueMicrotask(() => this.send());
      this.#isSendDue = true;
    };
  }

  /** Catches up with the other tabs. One that has crashed says nothing, so call it now and then. */
  receive() {
    return (this.#reads = this.#reads.then(() => this.#catchUp()).catch(this.#onFailure));
  }

  /** Starts at once to send this tab's changes. */
  async send() {
    this.#isSendDue = false;
    const sending = this.#kept?.send().then((paths) => {
      if (paths.length === 0) return;
      this.#channel.postMessage(paths);
      this.send(); // A merge may have changed more.
    }).catch(this.#onFailure);
    const earlier = this.#writes;
    this.#writes = earlier.then(() => sending);
    if (await this.#locks.publish(this.#writes)) this.#channel.postMessage([]);
  }

  /** For a page that may be about to close. */
  sendLast() {
    this.send();
    this.#kept?.noteUnconfirmed();
  }

  // A new lock counts before its files are seen, and a freed one until they are.
  async #catchUp() {
    const announced = this.#announced;
    this.#announced = new Set();
    const held = await namesHeldByOthers();
    const freed = [...this.#locks.elsewhere].filter((name) => !held.has(name));
    for (const name of held) this.#locks.elsewhere.add(name);
    const wantsAll = !this.#hasReadAll;
    this.#hasReadAll = true;
    const mayBeStale = (/** @type {string} */ path) => wantsAll || announced.has(path) || freed.some((name) => covers(name, path));
    try {
      await this.#kept?.receive(wantsAll || announced.size + freed.length > 0 ? mayBeStale : undefined, held);
    } finally {
      this.#locks.elsewhere = held;
    }
  }
}
