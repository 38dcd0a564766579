// The Files dialog: the games that the player has brought, and the ways in and out for them.

import { mayInterrupt } from "./consent.js";
import { find, make, megabytes, notify, reason } from "./dom.js";

export const gamesFolder = "/games";
export const userFolder = "/user";
export const builtIn = "builtin";
const dropFolder = "/tmp/drop";
/** Where the engine lays out what it has checked, as it is to be under the root. It is then stored in one step. */
const stageFolder = "/tmp/stage";
const choiceKey = "temblor.game:" + location.pathname.replace(/index\.html$/, "");
const unsaved = "What you have not saved is lost.";

/** @typedef {[path: string, file: File]} Brought */

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Brought[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    return [[entry.fullPath.slice(1), await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found.flat();
    found.push(...(await Promise.all(some.map(filesUnder))));
  }
}

export class Shelf {
  /** The game that the page has started, which a link may have chosen. */
  playing = builtIn;
  #storage;
  #engine;
  #dialog = find("files", HTMLDialogElement);
  #busy = false;

  /**
   * @param {import("./storage.js").Storage} storage
   * @param {import("./engine.js").Engine} engine
   */
  constructor(storage, engine) {
    this.#storage = storage;
    this.#engine = engine;
    find("open-files", HTMLButtonElement).onclick = () => this.#show();
    find("export", HTMLButtonElement).onclick = () => this.#work("Packing your files…", () => this.#export());
    for (const id of ["pick-files", "pick-folder"]) {
      const input = find(id, HTMLInputElement);
      input.onchange = () => {
        const files = [...(input.files ?? [])].map((file) => /** @type {Brought} */ ([file.webkitRelativePath || file.name, file]));
        input.value = "";
        this.#work("Copying…", () => this.#take(files));
      };
    }
    document.ondragover = (event) => (event.preventDefault(), document.body.classList.add("dropping"));
    document.ondragleave = () => document.body.classList.remove("dropping");
    document.ondrop = (event) => {
      event.preventDefault();
      document.body.classList.remove("dropping");
      const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
      if (entries.length > 0) this.#work("Copying…", async () => this.#take((await Promise.all(entries.map(filesUnder))).flat()));
    };
  }

  games() {
    return [...(this.#storage.folders.get(gamesFolder)?.names ?? [])].filter((name) => !name.startsWith(".")).sort();
  }

  /** The game that was chosen last, if it is still there. */
  chosen() {
    try {
      return this.games().find((name) => name === localStorage.getItem(choiceKey));
    } catch {
      return undefined; // storage is switched off, which has been said
    }
  }

  /**
   * Loads the page again, with another game.
   * @param {string} game
   */
  async play(game) {
    if (this.#engine.running) await this.#engine.ask("keepSettings", null);
    localStorage.setItem(choiceKey, game);
    const renderer = new URLSearchParams(location.search).get("renderer");
    history.replaceState(null, "", location.pathname + (renderer ? "?" + new URLSearchParams({ renderer }) : "") + location.hash);
    location.reload();
  }

  #show() {
    const rows = [builtIn, ...this.games().filter((name) => name !== builtIn)].map((name) => {
      const bytes = this.#storage.tree(`${gamesFolder}/${name}`).reduce((sum, path) => sum + (this.#storage.files.get(path)?.data.size ?? 0), 0);
      return make("li", {},
        make("strong", {}, name === builtIn ? "The page's own game" : name),
        make("small", {}, bytes ? megabytes(bytes) : ""),
        bytes ? make("button", { onclick: () => this.#work("Removing…", () => this.#remove(name)), ariaLabel: `Remove ${name}` }, "Remove") : "",
        make("button", { onclick: () => this.#work("Starting…", () => this.#choose(name)), ariaLabel: `Play ${name}` }, "Play"));
    });
    find("games", HTMLUListElement).replaceChildren(...rows);
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /**
   * @param {string} doing
   * @param {() => Promise<void>} job
   */
  async #work(doing, job) {
    this.#show();
    if (this.#busy) return notify("Wait for the last files to be copied.");
    const status = find("files-status", HTMLElement);
    [this.#busy, status.textContent] = [true, doing];
    this.#dialog.querySelector(".notices")?.replaceChildren();
    await job().catch((error) => notify(reason(error)));
    [this.#busy, status.textContent] = [false, ""];
    this.#show();
  }

  /** @param {string} game */
  async #choose(game) {
    if (await mayInterrupt(`Leave this game? ${unsaved}`)) await this.play(game);
  }

  /** @param {string} game */
  async #remove(game) {
    const inUse = game === this.playing || (game === "id1" && this.playing !== builtIn);
    if (!confirm(`Remove ${game} from this browser? Its saves are kept.${inUse ? ` The page then starts again. ${unsaved}` : ""}`)) return;
    await this.#storage.change(this.#storage.tree(`${gamesFolder}/${game}`), []);
    if (inUse) await this.play(builtIn);
  }

  /** @param {Brought[]} files */
  async #take(files) {
    if (files.length === 0) throw new Error("That folder is empty.");
    if (!this.#engine.running) throw new Error("The engine checks what you bring, so start a game first.");
    if (!this.#storage.keeps) throw new Error("This browser gives the page no storage, so it cannot take your files.");
    files.forEach(([path, data]) => this.#storage.place(`${dropFolder}/${path}`, { data, modified: data.lastModified }));
    try {
      const play = await this.#engine.ask("stage", { From: dropFolder, To: stageFolder });
      if (!(await mayInterrupt(`The page must start again to use these files. Leave this game? ${unsaved}`))) {
        return notify("Nothing was added. Save your game, and then bring the files again.", "news");
      }
      /** @type {[string, import("./storage.js").StoredFile][]} */
      const staged = this.#storage.tree(stageFolder).flatMap((path) => {
        const [to, file] = [path.slice(stageFolder.length), this.#storage.files.get(path)];
        const isPlayers = to.startsWith(userFolder) && !to.endsWith("/config.cfg") && this.#storage.files.has(to);
        return file && !isPlayers ? [[to, file]] : [];
      });
      await this.#storage.change([], staged);
      void navigator.storage?.persist?.(); // or the browser may clear them when its disk runs low
      await this.play(play || (this.chosen() ?? builtIn));
    } finally {
      await this.#storage.change([dropFolder, stageFolder].flatMap((folder) => this.#storage.tree(folder)), []);
    }
  }

  async #export() {
    const path = "/tmp/temblor-files.zip";
    await this.#engine.ask("export", path);
    const href = URL.createObjectURL(this.#storage.files.get(path)?.data ?? new Blob());
    make("a", { href, download: "temblor-files.zip" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    await this.#storage.change([path], []);
  }
}
