// When the player's files go to the browser's storage, and what the player is told if they cannot.

import { startInTurn } from "./locks.js";
import { Sharing } from "./sharing.js";
import { KeptFiles } from "./storage.js";

/** @typedef {import("./petri.js").Game} Game */

/** @param {Game} game */
function warnUnkept(game) {
  game.warn('the browser is not keeping Petri\'s files; use "Download all boards" before you leave');
}

// Otherwise a browser that is short of room may clear the storage. Firefox would ask the player, unprompted.
function askToPersist() {
  if (!navigator.userAgent.includes("Firefox")) navigator.storage?.persist?.().catch(() => {});
}

/** @type {(game: Game, sharing: Sharing) => void} */
function keepUp(game, sharing) {
  setInterval(() => sharing.keepUp(), 500);
  // Chromium ends a page that spends half a second on leaving, which a busy computer can need. So what is
  // ready goes first, and the saving starts at beforeunload where a browser sends that.
  const save = () => {
    sharing.sendLast();
    game.saveNow();
    sharing.sendLast();
  };
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, save);
  document.addEventListener("visibilitychange", () => (document.hidden ? save() : sharing.receive()));
  addEventListener("pointerup", askToPersist, { once: true });
}

/**
 * Starts the game on the files that the browser has kept, or without them if it keeps none.
 * @param {Game} game
 * @param {import("./locks.js").Locks} locks
 * @param {() => void} play
 */
export async function startKeeping(game, locks, play) {
  let hasPlayed = false;
  try {
    await startInTurn(async () => {
      const sharing = new Sharing(locks, new KeptFiles(game), () => warnUnkept(game));
      await sharing.start();
      hasPlayed = true;
      play();
      keepUp(game, sharing);
      await sharing.send();
    });
  } catch (error) {
    if (hasPlayed) throw error;
    play();
    warnUnkept(game);
  }
}
