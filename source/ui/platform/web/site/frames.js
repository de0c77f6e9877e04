// When the game makes its frames.

import { isEmbedded, watchSight } from "./embedding.js";
import { sendDownloads } from "./exchange.js";
import { keepSpareWorkers } from "./threads.js";

/** @typedef {import("./petri.js").Game} Game */

// A frame that takes longer has held the page up, which then gets half as long to itself.
const longFrameMs = 40;

/**
 * Call it once SDL has started, so that its listeners come first.
 * @param {Game} game
 * @param {HTMLCanvasElement} canvas
 * @param {{hasThreads: boolean, onFirstFrame(): void, onFailure(error: unknown): void}} options
 */
export function makeFrames(game, canvas, { hasThreads, onFirstFrame, onFailure }) {
  let hasFailed = false;
  let hasBegun = false;
  let isInSight = true;
  let isFrameAskedFor = false;
  let restUntilMs = 0;

  /** @param {() => string} work */
  const attempt = (work) => {
    if (hasFailed) return;
    try {
      const failure = work();
      if (failure) throw new Error(failure);
      sendDownloads(game);
    } catch (error) {
      hasFailed = true;
      onFailure(error);
    }
  };

  const frame = () => {
    isFrameAskedFor = false;
    if (hasFailed || (hasBegun && !isInSight)) return;
    askForFrame();
    const startMs = performance.now();
    if (startMs < restUntilMs) return;
    if (!hasBegun) onFirstFrame();
    hasBegun = true;
    attempt(game.makeFrame);
    const tookMs = performance.now() - startMs;
    if (hasThreads) keepSpareWorkers(game);
    else if (tookMs > longFrameMs) restUntilMs = performance.now() + Math.min(tookMs / 2, 250);
  };
  const askForFrame = () => {
    if (!isFrameAskedFor) requestAnimationFrame(frame);
    isFrameAskedFor = true;
  };
  askForFrame();
  // With no threads, a game that makes no frames does nothing at all.
  if (isEmbedded) watchSight(canvas, (isSeen) => (isInSight = isSeen) && askForFrame());

  // Safari opens a file picker, writes the clipboard or raises its keyboard only amid one of these.
  for (const type of ["mouseup", "touchend"]) window.addEventListener(type, () => attempt(game.answerInput));
  window.addEventListener("keydown", (event) => {
    const isModifier = ["Shift", "Control", "Alt", "Meta"].includes(event.key);
    if (!event.repeat && !isModifier) attempt(game.answerInput);
  });
}
