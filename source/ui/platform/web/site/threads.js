// Each of the game's threads needs a worker, and a new worker starts only while the page's own thread is
// idle. If the game waited there for a thread that had none yet, it would wait for ever.

/** @typedef {import("./petri.js").Game} Game */

const spareWorkers = 6;

/**
 * Starts more ahead of need, as when a hunt has taken a second set. program.cmake starts enough for all else.
 * @param {Game} game
 */
export function keepSpareWorkers({ PThread: pool }) {
  while (pool.unusedWorkers.length < spareWorkers) {
    pool.allocateUnusedWorker();
    // They are taken from the end, so this one is needed last.
    pool.unusedWorkers.unshift(...pool.unusedWorkers.splice(-1));
    pool.loadWasmModuleToWorker(pool.unusedWorkers[0]);
  }
}
