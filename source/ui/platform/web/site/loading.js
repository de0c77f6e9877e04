// What must be so before the game can start.

/** Its message is a sentence for the player. */
export class Refusal extends Error {}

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

/** Returns once the page may use threads. If it must be loaded again for that, it never returns. */
export async function requireThreads() {
  const mark = "petri-reloaded-for-threads";
  if (crossOriginIsolated) return sessionStorage.removeItem(mark);
  if (!isSecureContext) {
    throw new Refusal("Petri needs threads, which a browser allows only to a page that comes by HTTPS or from this computer.");
  }
  const refusal = new Refusal("Petri needs threads, and this browser will not allow them here. Private windows and frames inside other pages often do not.");
  try {
    if (sessionStorage.getItem(mark)) throw refusal;
    if (!(await navigator.serviceWorker.register("isolate.js"))) throw refusal;
    await navigator.serviceWorker.ready;
    sessionStorage.setItem(mark, "yes");
  } catch {
    setTimeout(() => sessionStorage.removeItem(mark));
    throw refusal;
  }
  location.reload();
  await new Promise(() => {});
}

/**
 * @param {string} address
 * @param {(fraction: number) => void} showProgress
 */
export async function download(address, showProgress) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Refusal(`Petri could not fetch ${address}: the server said ${response.status}.`);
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
