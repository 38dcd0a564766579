// Go's os package in a browser calls what Node.js calls "fs". This is as much of that as the engine uses, over a Storage.

import { FileError, parentOf } from "./storage.js";

/**
 * @typedef {object} OpenFile
 * @property {string} path
 * @property {Blob} data
 * @property {Uint8Array<ArrayBuffer>[]} added follows data
 * @property {number} size
 * @property {number} position
 * @property {boolean} changed
 * @property {{start: number, bytes: Uint8Array}} [ahead] the last that was fetched
 */

/** Each fetch from a Blob is a round trip to another process, so small reads share one. */
const readAhead = 1 << 18;

const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };

/** @param {string} path */
function clean(path) {
  const parts = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return "/" + parts.join("/");
}

/**
 * @param {boolean} isFolder
 * @param {number} size
 * @param {number} time
 */
const status = (isFolder, size, time) => ({
  dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0,
  mode: isFolder ? 0o40755 : 0o100644, size, atimeMs: time, mtimeMs: time, ctimeMs: time, isDirectory: () => isFolder,
});

/** @param {OpenFile} file */
function contents(file) {
  if (file.added.length > 0) file.data = new Blob([file.data, ...file.added.splice(0)]);
  return file.data;
}

/**
 * Turns a function that returns or throws into one that ends by calling its last argument. What needs no waiting does none.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => unknown} call
 */
function withCallback(call) {
  return (/** @type {[...Arguments, (error: FileError | null, value?: unknown) => void]} */ ...args) => {
    const done = /** @type {(error: FileError | null, value?: unknown) => void} */ (args.pop());
    const fail = (/** @type {unknown} */ error) => done(error instanceof FileError ? error : new FileError("EIO"));
    let value;
    try {
      value = call(.../** @type {Arguments} */ (/** @type {unknown} */ (args)));
    } catch (error) {
      return fail(error);
    }
    if (value instanceof Promise) value.then((v) => done(null, v), fail);
    else done(null, value);
  };
}

/**
 * @param {import("./storage.js").Storage} storage
 * @param {(text: string, isError: boolean) => void} print is given standard output and error.
 */
export function fileSystem(storage, print) {
  /** @type {Map<number, OpenFile>} */
  const opened = new Map();
  let lastDescriptor = 2;
  const decoder = new TextDecoder();

  /** @type {(ok: unknown, code: string) => asserts ok} */
  const need = (ok, code) => {
    if (!ok) throw new FileError(code);
  };
  /** @param {number} fd */
  const get = (fd) => {
    const file = opened.get(fd);
    need(file, "EBADF");
    return file;
  };
  /** @param {string} name */
  const stat = (name) => {
    const [file, folder] = [storage.files.get(clean(name)), storage.folders.get(clean(name))];
    need(file ?? folder, "ENOENT");
    return status(!file, file?.data.size ?? 0, file?.modified ?? folder?.modified ?? 0);
  };
  /** @param {string} name */
  const list = (name) => {
    need(stat(name).isDirectory(), "ENOTDIR");
    return [...(storage.folders.get(clean(name))?.names ?? [])];
  };
  /** @param {OpenFile} file */
  const sync = (file) => {
    if (!file.changed) return;
    file.changed = false;
    return storage.change([], [[file.path, { data: contents(file), modified: Date.now() }]]);
  };
  /** @type {(fd: number, bytes: Uint8Array<ArrayBuffer>, offset?: number, length?: number, at?: number | null) => number} */
  const write = (fd, bytes, _offset, _length, at) => {
    if (fd <= 2) {
      print(decoder.decode(bytes, { stream: true }), fd === 2);
      return bytes.length;
    }
    const file = get(fd);
    const start = at ?? file.position;
    if (start === file.size) {
      file.added.push(bytes);
    } else {
      const before = contents(file);
      file.data = new Blob([before.slice(0, start), new Uint8Array(Math.max(start - before.size, 0)), bytes, before.slice(start + bytes.length)]);
    }
    Object.assign(file, { size: Math.max(file.size, start + bytes.length), changed: true, ahead: undefined });
    if (typeof at !== "number") file.position += bytes.length;
    return bytes.length;
  };
  const unsupported = withCallback(() => need(false, "ENOSYS"));
  const permissions = withCallback(() => {}); // files here have none

  return {
    constants, writeSync: write, write: withCallback(write), stat: withCallback(stat), lstat: withCallback(stat), readdir: withCallback(list),
    chmod: permissions, fchmod: permissions,
    chown: unsupported, fchown: unsupported, lchown: unsupported, link: unsupported, symlink: unsupported, readlink: unsupported,
    truncate: unsupported, ftruncate: unsupported, utimes: unsupported,

    open: withCallback((/** @type {string} */ name, /** @type {number} */ flags) => {
      const path = clean(name);
      const exists = storage.files.has(path) || storage.folders.has(path);
      need(exists ? !(flags & constants.O_EXCL) : flags & constants.O_CREAT && storage.folders.has(parentOf(path)), exists ? "EEXIST" : "ENOENT");
      need(!(flags & constants.O_DIRECTORY) || storage.folders.has(path), "ENOTDIR");
      need(!(flags & (constants.O_WRONLY | constants.O_RDWR)) || !storage.folders.has(path), "EISDIR");
      const changed = !exists || Boolean(flags & constants.O_TRUNC);
      const data = (!changed && storage.files.get(path)?.data) || new Blob();
      if (!exists) storage.place(path, { data, modified: Date.now() });
      opened.set(++lastDescriptor, { path, data, added: [], size: data.size, position: flags & constants.O_APPEND ? data.size : 0, changed });
      return lastDescriptor;
    }),
    fstat: withCallback((/** @type {number} */ fd) => {
      const { path, size } = get(fd);
      return status(storage.folders.has(path), size, storage.files.get(path)?.modified ?? 0);
    }),
    read: withCallback(
      /** @type {(fd: number, into: Uint8Array, offset: number, length: number, at: number | null) => number | Promise<number>} */
      ((fd, into, offset, length, at) => {
        const file = get(fd);
        need(!storage.folders.has(file.path), "EISDIR");
        const start = at ?? file.position;
        const count = Math.max(Math.min(length, file.size - start), 0);
        if (at === null) file.position += count;
        const copy = (/** @type {NonNullable<OpenFile["ahead"]>} */ from) => (into.set(from.bytes.subarray(start - from.start, start - from.start + count), offset), count);
        if (count === 0) return 0;
        if (file.ahead && start >= file.ahead.start && start + count <= file.ahead.start + file.ahead.bytes.length) return copy(file.ahead);
        return contents(file).slice(start, start + Math.max(count, readAhead)).arrayBuffer().then((buffer) => {
          const fetched = { start, bytes: new Uint8Array(buffer) };
          if (count < readAhead) file.ahead = fetched;
          return copy(fetched);
        });
      }),
    ),
    fsync: withCallback((/** @type {number} */ fd) => sync(get(fd))),
    close: withCallback((/** @type {number} */ fd) => {
      const file = get(fd);
      opened.delete(fd);
      return sync(file);
    }),
    mkdir: withCallback((/** @type {string} */ name) => {
      const path = clean(name);
      need(!storage.files.has(path) && !storage.folders.has(path), "EEXIST");
      need(storage.folders.has(parentOf(path)), "ENOENT");
      storage.makeFolder(path);
    }),
    unlink: withCallback((/** @type {string} */ name) => {
      need(!stat(name).isDirectory(), "EISDIR");
      return storage.change([clean(name)], []);
    }),
    rmdir: withCallback((/** @type {string} */ name) => {
      need(list(name).length === 0, "ENOTEMPTY");
      return storage.change([clean(name)], []);
    }),
    rename: withCallback((/** @type {string} */ from, /** @type {string} */ to) => {
      const isFolder = stat(from).isDirectory();
      need(storage.folders.has(parentOf(clean(to))), "ENOENT");
      need(!storage.folders.has(clean(to)) || (isFolder && list(to).length === 0), isFolder ? "ENOTEMPTY" : "EISDIR");
      return clean(from) === clean(to) ? undefined : storage.rename(clean(from), clean(to));
    }),
  };
}
