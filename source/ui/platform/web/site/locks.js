// FileLock, across tabs. The game needs its answer at once, and Web Locks give theirs later. So a claim is
// decided by what other tabs were last seen to hold, and the Web Lock of that name is taken afterwards, for
// them to see. A tab also holds its own name. The browser frees all of these however the tab ends.

import { site, tabName } from "./site_name.js";

const leaversKey = `${site} left`;
// A tab that hangs must not keep another from starting.
const patienceMs = 5000;

/** @param {string} path */
const lockName = (path) => `${site} ${path}`;

/**
 * Whether a file may have changed under the lock of this name: any under a tab's, and else those of its stem.
 * @type {(name: string, path: string) => boolean}
 */
export const covers = (name, path) => !name.endsWith(".lock") || lockName(path).startsWith(name.slice(0, -".lock".length));

/**
 * Takes a Web Lock, and returns the function that gives it up.
 * @type {(name: string) => () => Promise<unknown>}
 */
function hold(name) {
  let end = () => {};
  const ended = new Promise((resolve) => (end = () => resolve(undefined)));
  const request = navigator.locks.request(name, () => ended).catch(() => {});
  return () => (end(), request);
}

/**
 * Does the work under a Web Lock, or without it if that cannot be had.
 * @type {(name: string, work: () => Promise<void>) => Promise<void>}
 */
async function inTurn(name, work) {
  let hasBegun = false;
  try {
    await navigator.locks.request(name, { signal: AbortSignal.timeout(patienceMs) }, () => ((hasBegun = true), work()));
  } catch (error) {
    if (hasBegun) throw error;
    await work();
  }
}

/**
 * Tabs that open together start one by one, so that each sees the locks of those before it. After a reload,
 * the old page may take a moment to let go of its own.
 * @param {() => Promise<void>} start
 */
export async function startInTurn(start) {
  const oldPage = sessionStorage.getItem(leaversKey);
  sessionStorage.removeItem(leaversKey);
  if (oldPage) await inTurn(oldPage, async () => {});
  hold(tabName);
  // Only now, since a tab that is duplicated hands on its sessionStorage and stays.
  addEventListener("pagehide", () => sessionStorage.setItem(leaversKey, tabName));
  await inTurn(`start of ${site}`, start);
}

/** The names of the other open tabs, and of their locks. */
export async function namesHeldByOthers() {
  const { held = [] } = await navigator.locks.query().catch(() => ({ held: [] }));
  const ownId = held.find(({ name }) => name === tabName)?.clientId;
  // The locks of a tab that is ending go one by one.
  const openIds = held.filter(({ name }) => !name?.endsWith(".lock") && name?.startsWith(`${site} `)).map(({ clientId }) => clientId);
  return new Set(held.filter(({ clientId }) => clientId !== ownId && openIds.includes(clientId)).map(({ name = "" }) => name).filter((name) => name.startsWith(`${site} `)));
}

export class Locks {
  /** @type {Set<string>} The names that a claim may not have. */
  elsewhere = new Set();
  onChange = () => {};
  /** @type {Map<number, string>} */
  #claims = new Map();
  #lastHandle = 0;
  /** @type {Map<string, () => Promise<unknown>>} */
  #held = new Map();

  /**
   * Returns a handle, or -1 if the path is claimed already, here or in another tab.
   * @param {string} path
   */
  claim(path) {
    const name = lockName(path);
    if (this.elsewhere.has(name) || this.#isClaimed(name)) return -1;
    this.#claims.set(++this.#lastHandle, name);
    this.onChange();
    return this.#lastHandle;
  }

  /** @param {number} handle */
  release(handle) {
    this.#claims.delete(handle);
    this.onChange();
  }

  /**
   * Makes the Web Locks follow the claims, and says whether there was anything to do.
   * @param {Promise<unknown>} writes None is given up before these are done.
   */
  async publish(writes) {
    const taken = [...this.#claims.values()].filter((name) => !this.#held.has(name));
    const released = [...this.#held.keys()].filter((name) => !this.#isClaimed(name));
    for (const name of taken) this.#held.set(name, hold(name));
    await writes;
    await Promise.all(released.filter((name) => !this.#isClaimed(name)).map((name) => {
      const giveUp = this.#held.get(name);
      this.#held.delete(name);
      return giveUp?.();
    }));
    // Its answer comes after the requests above have been dealt with.
    if (taken.length > 0) await namesHeldByOthers();
    return taken.length + released.length > 0;
  }

  /** @param {string} name */
  #isClaimed(name) {
    return [...this.#claims.values()].includes(name);
  }
}
