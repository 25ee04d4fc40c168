/**
 * Hashes a large test set's sentences in a worker of their own. Go's SHA-256 is slow in WebAssembly, and the browser's is
 * slower still on short texts.
 */

import { createSHA256 } from "hash-wasm";

/**
 * The records lie end to end, and `ends` holds the bytes of the 32-bit numbers that part them.
 * @typedef {{ kind: 'hash', records: Uint8Array, ends: Uint8Array, reply: MessagePort }} HashRequest
 */

/**
 * Runs in Go's worker, and gives the digests end to end.
 * @param {Uint8Array} records @param {Uint8Array} ends
 * @returns {Promise<Uint8Array>}
 */
export function askHashes(records, ends) {
  const { port1: answer, port2: reply } = new MessageChannel();
  postMessage({ kind: "hash", records, ends, reply }, { transfer: [records.buffer, reply] });
  return new Promise((resolve) => {
    answer.onmessage = ({ data }) => {
      answer.close();
      resolve(data);
    };
  });
}

/** @type {ReturnType<typeof createSHA256> | undefined} */
let made;

/** @param {HashRequest} request */
export async function answerHashes({ records, ends: packed, reply }) {
  made ??= createSHA256();
  const hasher = await made;
  const ends = new Uint32Array(packed.buffer);
  const sums = new Uint8Array(hasher.digestSize * ends.length);
  for (let i = 0, start = 0; i < ends.length; start = ends[i++]) {
    sums.set(hasher.init().update(records.subarray(start, ends[i])).digest("binary"), hasher.digestSize * i);
  }
  reply.postMessage(sums);
}
