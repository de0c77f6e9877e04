// What Emscripten makes of the game: see source/ui/platform/web.

export interface Files {
  analyzePath(path: string): { exists: boolean };
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  stat(path: string): { mode: number; ino: number; size: number; mtime: Date };
  unlink(path: string): void;
  utime(path: string, readMs: number, writtenMs: number): void;
  writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
}

export interface Game {
  FS: Files;
  PThread: { unusedWorkers: Worker[]; runningWorkers: Worker[]; allocateUnusedWorker(): void; loadWasmModuleToWorker(worker: Worker): Promise<Worker> };
  callMain(words: string[]): number;
  // These four give what went wrong, or "".
  mergeSettings(basePath: string, theirPath: string, path: string): string;
  makeFrame(): string;
  answerInput(): string;
  saveNow(): string;
  openFile(path: string): void;
  takeAsStamp(path: string): void;
  paste(text: string): void;
  cancelTouches(): void;
  goBack(): void;
  hasControlAt(x: number, y: number): boolean;
  wake(): void;
  typeCharacter(character: string): void;
  warn(text: string): void;
  takeBack(text: string): void;
}

export default function makeGame(options: {
  wasmBinary: ArrayBuffer;
  wasmMemory: WebAssembly.Memory;
  mostMemoryBytes: number;
  firstWorkers: number;
  readyWorkers(pool: Game["PThread"]): number;
}): Promise<Game>;
