// Fetches the game's WebAssembly and starts it, with threads or without.

import { forgetFile } from "./offline.js";
import { firstWorkers, readyWorkers } from "./threads.js";

/** Its message is a sentence for the player. */
export class Refusal extends Error {}

const unfetched = (/** @type {string} */ cause) => new Refusal(`Petri could not be fetched: ${cause}. Reload the page to try again.`);

// The least modules that use a vector, and that catch an exception.
const moduleStart = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
const usesVector = [...moduleStart, 10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11];
const catches = [...moduleStart, 10, 8, 1, 6, 0, 6, 64, 25, 11, 11];

export function requireWebAssembly() {
  if (typeof WebAssembly !== "object") {
    throw new Refusal("Petri needs WebAssembly, which this browser lacks or has turned off.");
  }
  if (![usesVector, catches].every((bytes) => WebAssembly.validate(new Uint8Array(bytes)))) {
    throw new Refusal("Petri needs WebAssembly with SIMD and exceptions, which this browser lacks. One from 2023 or later should do.");
  }
}

/**
 * @param {URL} address
 * @param {(fraction: number) => void} showProgress
 */
async function download(address, showProgress) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw unfetched(`the server said ${response.status}`);
  // A host that compresses gives the packed size.
  const expected = Number(response.headers.get("Content-Length")) * (response.headers.has("Content-Encoding") ? 3 : 1);
  let received = 0;
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, controller) {
      received += chunk.length;
      if (expected > 0) showProgress(Math.min(1, received / expected));
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/**
 * iOS grants far less than a desktop, and less again after a reload.
 * @param {boolean} shared
 */
function largestMemory(shared) {
  const pagesPerMib = 16;
  for (const mib of [2048, 1024, 512, 384, 256]) {
    try {
      // The first size is program.cmake's.
      const wasmMemory = new WebAssembly.Memory({ initial: 96 * pagesPerMib, maximum: mib * pagesPerMib, shared });
      return { wasmMemory, mostMemoryBytes: mib * 2 ** 20 };
    } catch {
      // Then a smaller one.
    }
  }
  throw new Refusal("The browser would not give Petri 256 MB of memory. Close this tab and some others, and open it again.");
}

/**
 * One program serves both ways. Without threads it only has to ask for a memory that is not shared, which is
 * one bit in its list of imports.
 * @param {ArrayBuffer} program
 */
function takeThreadsAway(program) {
  const bytes = new Uint8Array(program);
  const sharedImport = new TextEncoder().encode("\x03env\x06memory\x02\x03");
  const start = bytes.findIndex((_, at) => sharedImport.every((byte, index) => bytes[at + index] === byte));
  if (start >= 0) bytes[start + sharedImport.length - 1] = 1;
  // Emscripten goes by whether these exist.
  Reflect.deleteProperty(globalThis, "SharedArrayBuffer");
  Reflect.deleteProperty(Atomics, "waitAsync");
}

/**
 * @param {boolean} hasThreads
 * @param {object} options For Emscripten.
 * @param {(fraction: number) => void} showProgress
 */
export async function loadProgram(hasThreads, options, showProgress = () => {}) {
  const address = new URL("petri.wasm", import.meta.url);
  const [{ default: makeGame }, wasmBinary] = await Promise.all([import("./petri.js"), download(address, showProgress)]).catch((error) => {
    throw error instanceof Refusal ? error : unfetched("the download broke off");
  });
  if (!hasThreads) takeThreadsAway(wasmBinary);
  const memory = largestMemory(hasThreads);
  return makeGame({ ...options, ...memory, wasmBinary, readyWorkers, firstWorkers: hasThreads ? firstWorkers : 0 }).catch(async (error) => {
    if (WebAssembly.validate(wasmBinary)) throw error;
    await forgetFile(address);
    throw unfetched("what came was damaged");
  });
}
