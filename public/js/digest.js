/** Hashes sentences for Go, whose own SHA-256 is slow in WebAssembly. The browser's is slower still on short texts. */

import { createSHA256 } from "hash-wasm";

const digestSize = 32;

/** Gives the function behind Go's digest.Each. The ends come as the bytes of 32-bit numbers. */
export async function prepareHashing() {
  const hasher = await createSHA256();
  return (/** @type {Uint8Array} */ records, /** @type {Uint8Array} */ packedEnds) => {
    const ends = new Uint32Array(packedEnds.buffer);
    const sums = new Uint8Array(digestSize * ends.length);
    for (let i = 0, start = 0; i < ends.length; start = ends[i++]) {
      sums.set(hasher.init().update(records.subarray(start, ends[i])).digest("binary"), digestSize * i);
    }
    return sums;
  };
}
