// Times a 4096x4096 soup in the browser beside the native program at SSE4, on one thread each. It is a
// benchmark, not a test: tools/test_web.sh --speed.

import { address, petri } from "./host.js";
import { browser, finish } from "./visitor.js";

process.env.PETRI_ISA = "sse4";
const words = "run --size 4096x4096 --random 0.37 --seed 7 --gens 1000 --threads 1 --json";
const page = await browser.newPage();
await page.goto(address);
await page.locator("#curtain").waitFor({ state: "hidden" });
await page.keyboard.press("Space");
await page.waitForTimeout(3000);

const ratios = [];
for (let round = 0; round < 5; ++round) {
  const web = await page.evaluate(async (line) => {
    let printed;
    const { loadProgram } = await import(new URL("program.js", document.querySelector("script").src));
    const program = await loadProgram(true, { print: (text) => (printed = text) });
    program.callMain(line.split(" "));
    return JSON.parse(printed);
  }, words);
  const native = JSON.parse(petri(words));
  if (web.population !== native.population) throw new Error("the populations differ");
  console.log(`browser ${web.step_seconds.toFixed(2)} s, native ${native.step_seconds.toFixed(2)} s`);
  ratios.push(native.step_seconds / web.step_seconds);
}
console.log(`The browser's median is ${ratios.sort((a, b) => a - b)[2].toFixed(2)} of native speed.`);
await finish();
