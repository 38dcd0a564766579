// The player's files: a tree in memory whose contents stay in IndexedDB until they are read.

/** @typedef {{data: Blob, modified: number}} StoredFile */

const store = "files";

/** An error as Go's os package understands it. */
export class FileError extends Error {
  /** @param {string} code */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/** @param {string} path */
export const parentOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";

/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * Files under /tmp last only as long as the page. So do the engine's half-written ones, and a rename then stores the whole in one step.
 * @param {string} path
 */
const lasts = (path) => !path.startsWith("/tmp/") && !/\/\.[^/]*\.tmp(\/|$)/.test(path);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Storage {
  /** @type {Map<string, StoredFile>} */
  files = new Map();
  /** @type {Map<string, {names: Set<string>, modified: number}>} */
  folders = new Map([["/", { names: new Set(), modified: 0 }]]);
  /** @type {IDBDatabase | undefined} */
  #database;
  #refused;
  /** Each tab tells the others what it stores, or one would take a slot for empty and save over it. */
  #tabs = new BroadcastChannel("temblor.files");

  /** @param {(why: string) => void} refused is told when the browser will not keep something. */
  constructor(refused) {
    this.#refused = refused;
  }

  async open() {
    try {
      const opening = indexedDB.open("temblor", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(store);
      const database = await result(opening);
      const files = database.transaction(store).objectStore(store);
      const [paths, contents] = await Promise.all([result(files.getAllKeys()), result(files.getAll())]);
      paths.forEach((path, i) => this.place(String(path), contents[i]));
      this.#database = database; // only now: what could not be read must not be written over
      this.#tabs.onmessage = ({ data }) => this.#apply(data.gone, data.keep);
    } catch (error) {
      this.#refused(`This browser gives the page no storage, so saves will last only until it is closed (${error}).`);
    }
  }

  /** Whether files outlast the page. */
  get keeps() {
    return this.#database !== undefined;
  }

  /** @param {string} path */
  makeFolder(path) {
    if (!this.folders.has(path)) {
      this.folders.set(path, { names: new Set(), modified: Date.now() });
      this.#enter(path);
    }
  }

  /**
   * Adds a file to the tree without storing it.
   * @param {string} path
   * @param {StoredFile} file
   */
  place(path, file) {
    this.files.set(path, file);
    this.#enter(path);
  }

  /** @param {string} path */
  #enter(path) {
    this.makeFolder(parentOf(path));
    this.#touch(path).add(nameOf(path));
  }

  /**
   * The engine keeps a folder's listing until its time changes, so no two changes may share one.
   * @param {string} path
   */
  #touch(path) {
    const folder = this.folders.get(parentOf(path)) ?? { names: new Set(), modified: 0 };
    folder.modified = Math.max(folder.modified + 1, Date.now());
    return folder.names;
  }

  /**
   * Returns a path and all the paths under it, each folder before its contents.
   * @param {string} path
   * @returns {string[]}
   */
  tree(path) {
    return [path, ...[...(this.folders.get(path)?.names ?? [])].flatMap((name) => this.tree(`${path}/${name}`))];
  }

  /**
   * Removes some paths and writes others: all of it, or if the browser refuses, none.
   * @param {string[]} gone
   * @param {[string, StoredFile][]} written
   */
  async change(gone, written) {
    const drop = gone.filter((path) => this.files.has(path) && lasts(path));
    const keep = written.filter(([path]) => lasts(path));
    if (this.#database && drop.length + keep.length > 0) {
      await this.#commit(this.#database, drop, keep).catch((/** @type {Error} */ error) => {
        const full = error.name === "QuotaExceededError";
        const what = nameOf(keep[0]?.[0] ?? drop[0] ?? "");
        this.#refused(`${what} was not stored: ${full ? "the browser's storage is full" : error.message}. What you had before is kept.`);
        throw new FileError(full ? "ENOSPC" : "EIO");
      });
      this.#tabs.postMessage({ gone: gone.filter(lasts), keep });
    }
    this.#apply(gone, written);
  }

  /**
   * @param {string[]} gone
   * @param {[string, StoredFile][]} written
   */
  #apply(gone, written) {
    for (const path of gone) {
      this.files.delete(path);
      this.folders.delete(path);
      this.#touch(path).delete(nameOf(path));
    }
    written.forEach(([path, file]) => this.place(path, file));
  }

  /**
   * @param {IDBDatabase} database
   * @param {string[]} drop
   * @param {[string, StoredFile][]} keep
   */
  #commit(database, drop, keep) {
    return new Promise((resolve, reject) => {
      const transaction = database.transaction(store, "readwrite", { durability: "strict" });
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("the browser stopped the write"));
      drop.forEach((path) => transaction.objectStore(store).delete(path));
      keep.forEach(([path, file]) => transaction.objectStore(store).put(file, path));
    });
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async rename(from, to) {
    const paths = this.tree(from);
    /** @type {[string, StoredFile][]} */
    const moved = [];
    const folders = [];
    for (const path of paths) {
      const file = this.files.get(path);
      if (file) moved.push([to + path.slice(from.length), file]);
      else folders.push(to + path.slice(from.length));
    }
    await this.change(paths, moved);
    folders.forEach((path) => this.makeFolder(path));
  }
}
