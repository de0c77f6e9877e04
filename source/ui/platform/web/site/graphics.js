// Whether the game draws through WebGL. A browser gives a page and its frames only 8 or 16 contexts between
// them, and takes away the oldest for each new one.

import { isEmbedded } from "./embedding.js";

const withoutCard = "software";

export function hasGraphicsCard() {
  if (new URLSearchParams(location.search).has(withoutCard)) return false;
  const context = document.createElement("canvas").getContext("webgl", { failIfMajorPerformanceCaveat: true });
  if (!context) return false;
  const names = context.getExtension("WEBGL_debug_renderer_info");
  const name = names ? context.getParameter(names.UNMASKED_RENDERER_WEBGL) : "";
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return !/swiftshader|llvmpipe/i.test(name);
}

/** An embedded game does without from then on, or a page's games would take contexts from each other for ever. */
export function restartAfterLostContext() {
  if (isEmbedded) location.replace(`${location.search}&${withoutCard}${location.hash}`);
  else location.reload();
}
