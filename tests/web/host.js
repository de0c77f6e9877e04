// Serves the site as a plain static host would, with no special headers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

export const site = process.env.PETRI_SITE;
const native = process.env.PETRI;
const folder = "/games/petri/";
const types = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

export const host = {
  // The paths that have been asked for.
  requests: [],
  // Each may answer a request in place of the site, and then returns true.
  routes: new Set(),
  // Each may change a page's text.
  filters: new Set(),
};

function fileAt(path) {
  if (path === "/blank.html") return "<!doctype html><body></body>";
  if (!path.startsWith(folder)) throw new Error("outside the site");
  return readFileSync(join(site, path.slice(folder.length)));
}

export function send(response, path, contents) {
  const isPage = /\.html$|page\.txt$/.test(path);
  const bytes = Buffer.from(isPage ? [...host.filters].reduce((text, filter) => filter(text), String(contents)) : contents);
  response.writeHead(200, { "Content-Type": types[extname(path)] ?? "text/plain", "Content-Length": bytes.length }).end(bytes);
}

const server = createServer((request, response) => {
  if ([...host.routes].some((route) => route(request, response))) return;
  const path = new URL(request.url, address).pathname.replace(/\/$/, "/index.html");
  host.requests.push(path);
  try {
    send(response, path, fileAt(path));
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const address = `http://127.0.0.1:${server.address().port}${folder}`;
// An empty page of this site, and one of another.
export const blank = new URL("/blank.html", address).href;
export const otherSite = blank.replace("127.0.0.1", "localhost");

export function stopHost() {
  server.close();
  server.closeAllConnections();
}

// Until the test ends.
export function meanwhile(test, set, member) {
  set.add(member);
  const undo = () => set.delete(member);
  test.after(undo);
  return undo;
}

export const goOffline = (test) => meanwhile(test, host.routes, (request) => request.url.startsWith(folder) && request.socket.destroy());

// The host has another version in place of this one.
export function publish(test, version) {
  const own = /version-\w+/.exec(fileAt(`${folder}index.html`))[0];
  meanwhile(test, host.filters, (text) => text.replaceAll(own, version));
  meanwhile(test, host.routes, (request, response) => {
    if (request.url.includes(own)) return response.writeHead(404).end();
    request.url = request.url.replace(version, own);
  });
}

export function petri(words, input = "") {
  return execFileSync(native, words.split(" "), { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

export const factsOf = (file) => JSON.parse(petri("run - --gens 0 --json", file));

// Tries the check until it holds. If it never does, the last failure stands.
export async function eventually(check, mostTries = 100) {
  for (let tries = 1; ; ++tries) {
    try {
      return await check();
    } catch (error) {
      if (tries === mostTries) throw error;
      await setTimeout(200);
    }
  }
}

export const becomes = (get, expected) => eventually(async () => assert.deepEqual(await get(), expected));
