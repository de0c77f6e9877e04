// Times the longest pause that the page suffers without threads. It is a benchmark, not a test:
// tools/test_web.sh --speed.

import { address } from "./host.js";
import { browser, finish } from "./visitor.js";

const soup = (side) => `#rule=B3/S23:T${side},${side}&seed=7&soup=0.37`;
const jump = (generation) => ["Control+g", ...generation, "Enter"];
const cases = [
  ...[1024, 4096, 16384].flatMap((side) => [
    [`${side}x${side} soup at top speed`, soup(side), ["t"]],
    [`${side}x${side} soup, jumping`, soup(side), jump("1000000")],
  ]),
  ["soup on the plane, jumping", soup(512), ["Control+p", ...jump("1000000000")]],
  ["soup on the plane at top speed", soup(512), ["Control+p", "t"]],
  ["the hunt", soup(64), ["F6"]],
];

function watchPauses() {
  globalThis.pauses = [];
  let last = performance.now();
  setInterval(() => globalThis.pauses.push(-last + (last = performance.now())), 5);
}

for (const [name, link, keys] of cases) {
  const context = await browser.newContext({ serviceWorkers: "block", viewport: { width: 1000, height: 640 } });
  const page = await context.newPage();
  await page.addInitScript(watchPauses);
  await page.goto(address + link);
  await page.locator("#curtain").waitFor({ state: "hidden" });
  const take = () => page.evaluate(() => globalThis.pauses.splice(0));
  const atStart = Math.max(...(await take()));
  for (const key of keys) await page.keyboard.press(key);
  await page.waitForTimeout(8000);
  const pauses = (await take()).sort((a, b) => b - a);
  console.log(`${name}: ${atStart.toFixed(0)} ms to start; then ${pauses[0].toFixed(0)} ms at worst, and ${pauses[9].toFixed(0)} ms tenth worst`);
  await context.close();
}
await finish();
