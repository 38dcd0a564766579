// Downloads the engine, starts it, and passes it requests.

import { fileSystem } from "./syscalls.js";

/** @typedef {{file: string, bytes: number}} Download */
/** @typedef {{engine: Download, game?: Download & {name: string}}} Manifest */

/**
 * @param {Download} what
 * @param {(bytes: number) => void} arrived
 */
export async function download({ file, bytes }, arrived) {
  const response = await fetch(file);
  if (!response.ok || !response.body) throw new Error(`${file}: the server answered ${response.status}`);
  let count = 0;
  return response.body.pipeThrough(
    new TransformStream({
      transform(/** @type {Uint8Array} */ chunk, out) {
        count += chunk.length;
        arrived(chunk.length);
        out.enqueue(chunk);
      },
      flush(out) {
        if (count !== bytes) out.error(new Error(`${file}: ${count} bytes came, of ${bytes}`));
      },
    }),
  );
}

export class Engine {
  /** The last of what the engine wrote to standard error, which says why it stopped. */
  complaint = "";
  /** The browser's device, null in software, or undefined before the first frame. @type {GPUDevice | null | undefined} */
  device;
  /** What WebGPU has refused, the first few. @type {string[]} */
  gpuErrors = [];
  /** Settles when requests can be made. @type {Promise<void>} */
  started;
  /** @type {Parameters<TemblorPage["started"]>[0] | undefined} */
  #ask;
  /** @type {Set<(error: Error) => void>} */
  #waiting = new Set();
  /** @type {Go | undefined} */
  #go;

  /**
   * @param {HTMLElement} screen
   * @param {(why: string) => void} lost is told when the GPU goes away.
   */
  constructor(screen, lost) {
    this.started = new Promise((resolve) => {
      globalThis.temblorPage = {
        screen,
        lost,
        started: (ask) => resolve(void (this.#ask = ask)),
        drawing: (device) => {
          this.device = device;
          device?.addEventListener("uncapturederror", ({ error }) => this.gpuErrors.length < 16 && this.gpuErrors.push(error.message));
        },
      };
    });
  }

  /**
   * Compiles the engine as it arrives. It is unpacked here because a plain file host compresses nothing.
   * @param {ReadableStream<BufferSource>} packed
   */
  async load(packed) {
    if (typeof Go === "undefined") throw new Error("wasm_exec.js did not arrive");
    this.#go = new Go();
    const response = new Response(packed.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
    return (await WebAssembly.instantiateStreaming(response, this.#go.importObject)).instance;
  }

  /**
   * Runs the engine until it quits, and returns its exit status.
   * @param {WebAssembly.Instance} instance
   * @param {string[]} args
   */
  async run(instance, args) {
    if (!this.#go) throw new Error("the engine is not loaded");
    let status = 0;
    Object.assign(this.#go, { argv: ["temblor", ...args], exit: (/** @type {number} */ code) => (status = code) });
    await this.#go.run(instance);
    this.#ask = undefined;
    this.#waiting.forEach((reject) => reject(new Error("the engine has stopped")));
    return status;
  }

  /**
   * Gives the engine its files. Its console goes to the browser's, at the level that is hidden unless asked for.
   * @param {import("./storage.js").Storage} storage
   */
  mount(storage) {
    const fs = fileSystem(storage, (text, isError) => {
      if (isError) this.complaint = (this.complaint + text).slice(0, 4000);
      console.debug(text.trimEnd());
    });
    Object.assign(globalThis, { fs });
  }

  get running() {
    return this.#ask !== undefined;
  }

  /**
   * Asks for something, which the engine does between two frames.
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Requests[Name]["argument"]} argument
   * @returns {Promise<Requests[Name]["result"]>}
   */
  ask(name, argument) {
    return new Promise((resolve, reject) => {
      if (!this.#ask) throw new Error("the engine is not running");
      this.#waiting.add(reject);
      this.#ask(name, JSON.stringify(argument ?? null), (json, error) => {
        this.#waiting.delete(reject);
        if (json === null) reject(new Error(error ?? ""));
        else resolve(JSON.parse(json));
      });
    });
  }
}
