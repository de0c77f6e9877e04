// Serves the site when there is no network, and adds the two headers that threads need, which a plain static
// host does not send. It is the same in every version: offline.js decides which version is kept.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;
const cacheName = `petri ${new URL(home).pathname}`;
// How long a network that does not answer may keep the player from the kept page.
const patienceMs = 3000;

/** @param {Response} response */
function isolated(response) {
  if (response.status === 0) return response; // A redirect, which may not be looked into.
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

/** @param {string} address */
const kept = (address) => caches.match(address, { cacheName, ignoreVary: true }).catch(() => undefined);

/**
 * The page names its version, so the host's comes first.
 * @param {Request} request
 */
async function newestPage(request) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const sound = fresh.then((response) => (response.status < 400 ? response : undefined), () => undefined);
  const late = new Promise((resolve) => setTimeout(resolve, patienceMs));
  return (await Promise.race([sound, late.then(() => undefined)])) ?? (await kept(home)) ?? fresh;
}

/**
 * A version's files never change, so the kept one comes first.
 * @param {FetchEvent} event
 */
async function fileOfVersion(event) {
  const { url } = event.request;
  const known = await kept(url);
  if (known) return known;
  const response = await fetch(url);
  const copy = response.clone();
  // Some hosts send their front page in place of a file that is not there yet.
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  if (response.ok && !isPage) event.waitUntil(caches.open(cacheName).then((cache) => cache.put(url, copy)).catch(() => {}));
  return response;
}

worker.addEventListener("install", () => worker.skipWaiting());
// Other pages in this folder are left alone.
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.startsWith(home) ? event.request.url.slice(home.length) : "/";
  if (/^(index\.html)?([?#]|$)/.test(path)) event.respondWith(newestPage(event.request).then(isolated));
  else if (/^version-\w+\//.test(path)) event.respondWith(fileOfVersion(event).then(isolated));
});
