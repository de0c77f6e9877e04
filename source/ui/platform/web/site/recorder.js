// Records the game's pictures with the browser's own recorder.

import { handOver } from "./exchange.js";

const types = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm", "video/mp4"];
const bestType = () => types.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));

/** Such as ".mp4", or "" if this browser cannot record. */
export const recorderExtension = () => bestType()?.replace(/^video\/(\w+).*/, ".$1") ?? "";

// The controls are on the game's canvas, so the pictures come to one that nobody sees.
export class Recording {
  #canvas = document.createElement("canvas");
  /** @type {MediaRecorder | undefined} */
  #recorder;
  /** @type {ImageData | undefined} */
  #image;
  /** @type {Blob[]} */
  #parts = [];
  #name;
  #warn;

  /**
   * @param {string} name
   * @param {(text: string) => void} warn
   */
  constructor(name, warn) {
    this.#name = name;
    this.#warn = warn;
  }

  /** @type {(width: number, height: number) => void} */
  #start(width, height) {
    const bitsPerPixel = 10; // In a second: cells are fine detail that never rests.
    this.#image = new ImageData(width, height);
    // H.264 needs even sides.
    Object.assign(this.#canvas, { width: width + (width % 2), height: height + (height % 2) });
    this.#canvas.getContext("2d", { alpha: false });
    this.#recorder = new MediaRecorder(this.#canvas.captureStream(), { mimeType: bestType(), videoBitsPerSecond: bitsPerPixel * width * height });
    this.#recorder.ondataavailable = ({ data }) => this.#parts.push(data);
    this.#recorder.start();
  }

  /**
   * Returns false once the browser has given up.
   * @param {Uint8Array} bytes Red, green, blue and alpha. They are in the game's memory.
   * @param {number} width
   * @param {number} height
   */
  add(bytes, width, height) {
    try {
      if (!this.#image) this.#start(width, height);
    } catch {
      return false;
    }
    if (!this.#image || this.#recorder?.state !== "recording") return false;
    this.#image.data.set(bytes);
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
    return true;
  }

  /** @param {boolean} isWanted */
  end(isWanted) {
    if (this.#recorder?.state !== "recording") return;
    this.#recorder.onstop = () => {
      const film = new Blob(this.#parts, { type: bestType() });
      if (isWanted && film.size > 0) handOver(film, this.#name);
      else if (isWanted) this.#warn("the recording was too short for the browser to keep");
    };
    this.#recorder.stop();
  }
}
