// The game's font has only Latin, Greek and Cyrillic letters. The browser shows an embedded game's caption if it
// has any others.

const beyondFont = /[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Common}\p{sc=Inherited}]|\p{Emoji_Presentation}/u;

/**
 * Returns the link's fragment for the game, without the caption if that is now shown below the canvas.
 * @type {(fragment: string, canvas: HTMLCanvasElement) => string}
 */
export function takeOverCaption(fragment, canvas) {
  const [field = ""] = /&caption=[^&]*/.exec(fragment) ?? [];
  // In a link, a + is no space.
  const text = new URLSearchParams(field.replaceAll("+", "%2B")).get("caption") ?? "";
  if (!beyondFont.test(text)) return fragment;
  const caption = /** @type {HTMLElement} */ (document.getElementById("caption"));
  caption.textContent = text;
  caption.hidden = false;
  new ResizeObserver(() => {
    canvas.style.height = `calc(100% - ${caption.offsetHeight}px)`;
    dispatchEvent(new Event("resize"));
  }).observe(caption);
  return fragment.replace(field, "");
}
