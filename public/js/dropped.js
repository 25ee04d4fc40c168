/** Lists the files of a drop, going into folders. */

/** @import { NamedFile } from './protocol.js' */

/**
 * Call it before the drop's handler returns, since the items are emptied then.
 * @param {DataTransferItem[]} items
 * @returns {Promise<NamedFile[]>}
 */
export async function droppedFiles(items) {
  const found = items.map(async (item) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) {
      const file = item.getAsFile();
      return file ? [{ name: file.name, file, named: items.length === 1 }] : [];
    }
    // Chromium cannot list entries in a page opened from disk, and Firefox has no handles.
    const handle = await /** @type {any} */ (item).getAsFileSystemHandle?.();
    return handle ? walkHandle(handle, handle.name) : walkEntry(entry);
  });
  return (await Promise.all(found)).flat();
}

/**
 * @param {FileSystemHandle} handle
 * @param {string} name
 * @returns {Promise<NamedFile[]>}
 */
async function walkHandle(handle, name) {
  if (handle instanceof FileSystemFileHandle) return [{ name, file: await handle.getFile(), named: false }];
  const found = [];
  for await (const child of /** @type {any} */ (handle).values())
    found.push(walkHandle(child, `${name}/${child.name}`));
  return (await Promise.all(found)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<NamedFile[]>}
 */
async function walkEntry(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    return [{ name: entry.fullPath.slice(1), file, named: false }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(walkEntry))));
  }
}
