// Chromium's emulation of a phone. tests/ui has the gestures and layouts in depth. tools/test_web.sh runs these.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { address, becomes, blank, eventually } from "./host.js";
import { Visitor, finish, phone } from "./visitor.js";

after(finish);

const button = (column, row) => [[195 + 45 * (column - 3.5), 745 + 44 * row]];
const [clear, menu, undo, play] = [button(6, 0), button(0, 1), button(1, 1), button(4, 1)];
const isPanelOpen = ({ page }) => page.evaluate(() => history.state !== null);

async function onEmptyPhone(t) {
  const visitor = await Visitor.arrive(t, phone);
  await visitor.picture("phone");
  await visitor.touch(play);
  await visitor.touch(clear);
  await visitor.reach(0);
  return visitor;
}

test("one finger draws, two move the view, and a touch that is cancelled draws nothing", async (t) => {
  const visitor = await onEmptyPhone(t);
  await visitor.touch([[100, 300]], [[150, 300]], [[200, 300]]);
  const drawn = await visitor.facts();
  assert.equal(drawn.bounds.height, 1);
  assert.ok(drawn.population > 20);

  await visitor.touch([[100, 200]], [[150, 200]], "cancel");
  await visitor.touch([[150, 400]], [[150, 400], [250, 400]], [[100, 400], [300, 400]], [[10, 400], [380, 400]]);
  assert.equal(await visitor.population(), drawn.population);
  await visitor.touch([[100, 500]], [[200, 500]]);
  assert.ok(await visitor.population() < 1.5 * drawn.population, "the pinch did not zoom in");
});

test("after turning the phone and back, undo takes back the stroke", async (t) => {
  const visitor = await onEmptyPhone(t);
  const { rule } = await visitor.facts();
  await visitor.touch([[100, 100]], [[200, 600]]);
  await visitor.page.setViewportSize({ width: 844, height: 390 });
  await visitor.frames(60);
  await visitor.picture("sideways");
  await visitor.page.setViewportSize(phone.viewport);
  await becomes(async () => (await visitor.facts()).rule, rule);
  assert.ok(await visitor.population() > 0);
  await visitor.touch(undo);
  await visitor.reach(0);
});

test("Back closes a panel, and then leaves the page", async (t) => {
  const visitor = await Visitor.arrive(t, phone);
  const { page } = visitor;
  await page.goto(blank);
  await page.goto(address);
  await visitor.started();
  await visitor.touch(menu);
  await becomes(() => isPanelOpen(visitor), true);
  await visitor.picture("phone-menu");
  await page.evaluate(() => history.back());
  await visitor.frames(20);
  assert.equal(await isPanelOpen(visitor), false);

  // A panel that closes in another way leaves no entry behind.
  await visitor.touch(menu);
  await becomes(() => isPanelOpen(visitor), true);
  await visitor.keys("Escape");
  await becomes(() => isPanelOpen(visitor), false);
  await page.evaluate(() => history.back());
  await page.waitForURL(blank);
});

test("ambient mode ends when the browser leaves fullscreen", async (t) => {
  const visitor = await onEmptyPhone(t);
  await visitor.touch([[100, 300]], [[200, 300]]);
  const drawn = await visitor.population();
  await visitor.keys("F8");
  await visitor.page.waitForFunction(() => document.fullscreenElement);
  await visitor.frames(30);
  await visitor.page.evaluate(() => document.exitFullscreen());
  await eventually(async () => assert.deepEqual(await visitor.facts().then(({ population, generation }) => [population, generation]), [drawn, 0]));
});

test("what a phone's keyboard types reaches the field", async (t) => {
  const visitor = await Visitor.arrive(t, phone);
  await visitor.keys("Control+k");
  const field = visitor.page.locator("#keyboard");
  await field.tap();
  await visitor.page.keyboard.insertText("clear the board");
  await visitor.keys("Enter");
  await visitor.reach(0);
});
