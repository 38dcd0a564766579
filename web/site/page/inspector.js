// window.temblor: the engine's state and controls, for the walkthrough and for anyone at the browser's console.
// The engine keeps notes only for a few seconds after it was last asked, so this costs nothing unless it is used.

/** @param {import("./engine.js").Engine} engine */
export function inspector(engine) {
  const ask = engine.ask.bind(engine);
  return {
    ask,
    /** The state of each layer. */
    state: {
      files: (name = "") => ask("files", name),
      console: () => ask("console", null),
      frame: () => ask("status", null),
      physics: () => ask("physics", null),
      logic: (watches = /** @type {string[]} */ ([]), frame = 0) => ask("logic", { Frame: frame, Watches: watches }),
      client: () => ask("client", null),
      renderer: () => ask("renderer", null),
    },
    /** Where the time of the last frames went. */
    timeline: () => ask("timeline", null),
    pause: () => ask("pause", true),
    resume: () => ask("pause", false),
    /** Pauses, and runs one frame of one tick. */
    step: () => ask("step", null),
    /** Presses or releases a key, named as in a config. */
    inject: (/** @type {string} */ key, /** @type {boolean} */ down) => ask("key", { Key: key, Down: down }),
    /** Presses a key, and reports what each layer made of it. */
    follow: (/** @type {string} */ key) => ask("follow", key),
    /** Runs console commands. */
    run: (/** @type {string} */ commands) => ask("command", commands),
    gpu: () => ({
      renderer: engine.device === undefined ? "none" : engine.device ? "WebGPU" : "software",
      adapter: [engine.device?.adapterInfo?.vendor, engine.device?.adapterInfo?.architecture].filter(Boolean).join(" "),
      errors: [...engine.gpuErrors],
    }),
  };
}
