// A phone's Back closes a panel, and does not leave the page. While one is open, the browser's history has an
// entry for it.

const mark = "panel";

export class BackButton {
  #isWanted = false;
  #isDroppingEntry = false;

  /** @param {() => void} goBack */
  constructor(goBack) {
    addEventListener("popstate", () => {
      if (this.#isDroppingEntry) this.#isDroppingEntry = false;
      else if (this.#isWanted) return goBack(); // The game then says again whether it is wanted.
      this.offer(this.#isWanted);
    });
    this.offer(false); // A reload keeps the entry, and not the panel.
  }

  /** @param {boolean} isWanted */
  offer(isWanted) {
    this.#isWanted = isWanted;
    if (this.#isDroppingEntry || isWanted === (history.state === mark)) return;
    if (isWanted) return history.pushState(mark, "");
    this.#isDroppingEntry = true;
    history.back();
  }
}
