// Each of the game's threads needs a worker, and a new worker starts only while the page's own thread is
// idle. If the game waited there for a thread that had none yet, it would wait for ever. So workers are
// started ahead of need, and a parallel loop takes only those that are ready (base/os/web/machine.cpp).

/** @typedef {import("./petri.js").Game} Game */

const cores = Math.min(navigator.hardwareConcurrency, 16);
// For the engines' helpers, two boards, and the queues that may have work at once.
export const firstWorkers = cores + 11;
// A hunt has helpers of its own.
const workersAtRest = firstWorkers + Math.max(0, cores - 2);
const spareWorkers = 6;

/** @param {Game["PThread"]} pool */
export const readyWorkers = (pool) => pool.unusedWorkers.filter((worker) => "loaded" in worker).length;

/**
 * Call it once a frame.
 * @param {Game} game
 */
export function keepSpareWorkers({ PThread: pool }) {
  const { unusedWorkers: unused, runningWorkers: running } = pool;
  if (unused.length >= spareWorkers && unused.length + running.length >= workersAtRest) return;
  pool.allocateUnusedWorker();
  // They are taken from the end, so this one is needed last.
  unused.unshift(...unused.splice(-1));
  pool.loadWasmModuleToWorker(unused[0]);
}
