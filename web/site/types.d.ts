// What the page's scripts share with the engine and with Go's loader.

/** Go's loader, from wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** As much of WebGPU's device as the page looks at. */
interface GPUDevice {
  adapterInfo?: { vendor: string; architecture: string; description: string };
  addEventListener(type: "uncapturederror", listener: (event: { error: { message: string } }) => void): void;
}

/** What the engine calls: see the _js.go files of internal/platform. */
interface TemblorPage {
  screen: HTMLElement;
  started(ask: (name: string, json: string, answer: (json: string | null, error: string | null) => void) => void): void;
  drawing(device: GPUDevice | null): void;
  lost(why: string): void;
}

declare var temblorPage: TemblorPage;
declare var temblor: ReturnType<typeof import("./page/inspector.js").inspector>;
