// Makes browser tabs share their files and locks as games on one computer do. Each tab has its own copy of
// the files. It sends its changes to IndexedDB and then tells the others, which read those paths again.

import { covers, namesHeldByOthers } from "./locks.js";
import { site } from "./site_name.js";

/** @typedef {import("./locks.js").Locks} Locks */
/** @typedef {import("./storage.js").KeptFiles} KeptFiles */

// A write that fails once has mostly lost its connection, and the next try has a new one.
const failuresToWarn = 3;
const retryMs = 5000;
const remindMs = 60_000;

export class Sharing {
  #locks;
  #kept;
  #onFailure;
  #channel = new BroadcastChannel(site);
  /** @type {Set<string>} */
  #announced = new Set();
  #hasReadAll = false;
  #failures = 0;
  #failedMs = -Infinity;
  #warnedMs = -Infinity;
  #isSendDue = false;
  /** @type {Promise<unknown>} */
  #writes = Promise.resolve();
  #reads = Promise.resolve();

  /**
   * @param {Locks} locks
   * @param {KeptFiles} kept
   * @param {() => void} onFailure For writes that go on failing.
   */
  constructor(locks, kept, onFailure) {
    this.#locks = locks;
    this.#kept = kept;
    this.#onFailure = onFailure;
  }

  /** Reads all the files, and follows the other tabs from then on. It throws if the browser keeps nothing. */
  async start() {
    this.#reads = this.#catchUp().catch(() => this.#catchUp());
    this.#channel.onmessage = (/** @type {MessageEvent<string[]>} */ { data: paths }) => {
      for (const path of paths) this.#announced.add(path);
      this.receive();
    };
    await this.#reads.catch((error) => {
      this.#channel.close();
      throw error;
    });
    addEventListener("storage", () => this.receive());
    // The game is in the middle of its work when it takes or releases a lock.
    this.#locks.onChange = () => {
      if (!this.#isSendDue) queueMicrotask(() => this.send());
      this.#isSendDue = true;
    };
  }

  /** Call it twice a second: a tab that has crashed says nothing. */
  keepUp() {
    if (this.#failures < failuresToWarn || performance.now() > this.#failedMs + retryMs) this.send();
    this.receive();
  }

  /** Catches up with the other tabs. What cannot be read now is read the next time. */
  receive() {
    return (this.#reads = this.#reads.then(() => this.#catchUp()).catch(() => {}));
  }

  /** Starts at once to send this tab's changes. */
  async send() {
    this.#isSendDue = false;
    const sending = this.#kept.send().then((paths) => {
      if (paths.length === 0) return;
      this.#failures = 0;
      this.#channel.postMessage(paths);
      this.send(); // A merge may have changed more.
    }).catch(() => this.#noteFailure());
    const earlier = this.#writes;
    this.#writes = earlier.then(() => sending);
    if (await this.#locks.publish(this.#writes)) this.#channel.postMessage([]);
  }

  /** For a page that may be about to close. */
  sendLast() {
    this.send();
    this.#kept.noteUnconfirmed();
  }

  #noteFailure() {
    this.#failedMs = performance.now();
    if (++this.#failures < failuresToWarn || this.#failedMs < this.#warnedMs + remindMs) return;
    this.#warnedMs = this.#failedMs;
    this.#onFailure();
  }

  // A new lock counts before its files are seen, and a freed one until they are.
  async #catchUp() {
    const announced = this.#announced;
    this.#announced = new Set();
    const held = await namesHeldByOthers();
    const freed = [...this.#locks.elsewhere].filter((name) => !held.has(name));
    for (const name of held) this.#locks.elsewhere.add(name);
    const wantsAll = !this.#hasReadAll;
    this.#hasReadAll = false; // Until this has gone well.
    const mayBeStale = (/** @type {string} */ path) => wantsAll || announced.has(path) || freed.some((name) => covers(name, path));
    try {
      await this.#kept.receive(wantsAll || announced.size + freed.length > 0 ? mayBeStale : undefined, held);
      this.#hasReadAll = true;
    } finally {
      this.#locks.elsewhere = held;
    }
  }
}
