// A game that "Copy embed code" has put in somebody's page.

/** @typedef {import("./petri.js").Game} Game */

export const isEmbedded = new URLSearchParams(location.search).has("embed");

/**
 * Until the game is clicked or tapped, the wheel and fingers scroll the page around it. That first click may
 * press a control, but draws nothing. Call it before SDL starts, so that these listeners come first.
 * @type {(game: Game, canvas: HTMLCanvasElement) => void}
 */
export function leaveScrollingToPage(game, canvas) {
  const { classList } = document.documentElement;
  const leave = () => classList.add("unchosen");
  leave();
  canvas.tabIndex = 0;
  window.addEventListener("blur", leave);
  watchSight(canvas, (isInSight) => isInSight || leave());
  for (const type of ["wheel", "touchstart", "touchmove", "touchend"]) {
    window.addEventListener(type, (event) => classList.contains("unchosen") && event.stopImmediatePropagation(), { capture: true, passive: true });
  }
  // The browser makes this of a tap too.
  window.addEventListener("mousedown", (event) => {
    if (!classList.contains("unchosen")) return;
    classList.remove("unchosen");
    canvas.focus({ preventScroll: true });
    if (!game.hasControlAt(Math.round(event.clientX), Math.round(event.clientY))) event.stopImmediatePropagation();
  }, { capture: true });
}

/** @type {(canvas: HTMLCanvasElement, tell: (isInSight: boolean) => void) => void} */
export function watchSight(canvas, tell) {
  new IntersectionObserver((entries) => tell(entries[entries.length - 1].isIntersecting)).observe(canvas);
}
