/** Reads what the build, or packing, has put inside the page. */

/** @param {string} id */
export const embedded = (id) => document.getElementById(id)?.textContent ?? "";

/**
 * @param {string} id of an element that holds base64
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function embeddedBytes(id) {
  const native = /** @type {any} */ (Uint8Array).fromBase64?.(embedded(id));
  if (native) return native;
  const binary = atob(embedded(id));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/**
 * The response's type lets WebAssembly compile it as it arrives.
 * @param {Uint8Array<ArrayBuffer>} gzipped
 */
export function inflate(gzipped) {
  const packed = /** @type {ReadableStream} */ (new Response(gzipped).body);
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": "application/wasm" },
  });
}

/** @param {string} id of an element that holds gzip in base64 */
export const unpack = (id) => inflate(embeddedBytes(id));

/** The parts from which Go writes the page again, by their ids. */
export function pageParts() {
  return Object.fromEntries([...document.querySelectorAll("[data-part]")].map(({ id }) => [id, [embedded(id)]]));
}
