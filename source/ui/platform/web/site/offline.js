// The page's side of service_worker.js. Each version of the site has its files in a folder of its own, so two
// versions never mix, in any cache.

import { namesHeldByOthers } from "./locks.js";
import { site } from "./site_name.js";

const home = new URL(".", location.href).href;
const ownFolder = new URL(".", import.meta.url).href;
const workerAddress = new URL("service_worker.js", home).href;

/**
 * navigator.serviceWorker.ready would not do: any other worker over this folder satisfies it.
 * @param {ServiceWorkerRegistration} registration
 */
function activation({ installing, waiting, active }) {
  const worker = installing ?? waiting ?? active;
  return new Promise((resolve) => {
    const look = () => worker?.state === "activated" && resolve(true);
    worker?.addEventListener("statechange", look);
    look();
  });
}

// After location.reload(), Chromium would set this page aside and bring it back at each later reload. It cannot
// once the page has lost its place in the history, and that takes a move from one address to another.
function loadAgain() {
  const { href, search, hash } = location;
  history.replaceState(null, "", `?${search.slice(1)}&${hash}`);
  location.replace(href);
}

/**
 * Has the service worker serve this page, which gives it threads. That takes one more load, and then this never
 * returns. Where it cannot be done, the page goes on as it is.
 */
export async function comeUnderServiceWorker() {
  const mark = `reloaded ${site}`;
  const patienceMs = 5000;
  try {
    const hasReloaded = sessionStorage.getItem(mark) !== null;
    sessionStorage.removeItem(mark);
    const registering = navigator.serviceWorker.register(workerAddress);
    if (navigator.serviceWorker.controller?.scriptURL === workerAddress || hasReloaded) return void registering.catch(() => {});
    const ready = registering.then(activation);
    if (!(await Promise.race([ready, new Promise((resolve) => setTimeout(resolve, patienceMs))]))) return;
    sessionStorage.setItem(mark, "yes");
  } catch {
    return; // As in a private window, or without HTTPS.
  }
  loadAgain();
  await new Promise(() => {});
}

/**
 * So that the next load asks the host for it again.
 * @param {URL} address
 */
export async function forgetFile(address) {
  if (navigator.serviceWorker?.controller) await (await caches.open(site)).delete(address);
}

/** For once the game has started. Makes this version the one that opens offline, and drops the others. */
export async function keepForOffline() {
  if (!navigator.serviceWorker?.controller) return;
  const cache = await caches.open(site);
  // The service worker may still be writing the largest file.
  for (let tries = 0; !(await cache.match(`${ownFolder}petri.wasm`)); ++tries) {
    if (tries === 60) return;
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
  const page = await fetch(`${ownFolder}page.txt`);
  if (!page.ok) return;
  await cache.put(home, new Response(await page.text(), { headers: { "Content-Type": "text/html" } }));
  // Another tab may be an older version, which needs its files for each new thread.
  if ((await namesHeldByOthers()).size > 0) return;
  for (const { url } of await cache.keys()) if (url !== home && !url.startsWith(ownFolder)) await cache.delete(url);
}
