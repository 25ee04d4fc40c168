/**
 * Stands in for the bytes of some weights. ONNX Runtime only measures them and copies stretches out, so each stretch is
 * read from disk when it is asked for, and the model is never in memory twice.
 */
export class WeightsOnDisk extends Uint8Array {
  #file;
  #widening;

  /**
   * @param {Blob} file
   * @param {boolean} bfloat16 this build of the runtime lacks that type, so it is given 32-bit floats
   */
  constructor(file, bfloat16) {
    super();
    this.#file = file;
    this.#widening = bfloat16 ? 2 : 1;
  }

  get byteLength() {
    return this.#file.size * this.#widening;
  }

  subarray(start = 0, end = this.byteLength) {
    releaseLast();
    const stored = new FileReaderSync().readAsArrayBuffer(
      this.#file.slice(start / this.#widening, end / this.#widening),
    );
    last = this.#widening === 1 ? stored : widen(stored);
    return new Uint8Array(last);
  }
}

/** @type {ArrayBuffer | undefined} */
let last;

/** The runtime has copied the last stretch, which the collector would take its time over. */
function releaseLast() {
  /** @type {{ transfer?: (size: number) => unknown }} */
  const copied = Object(last);
  copied.transfer?.(0);
  last = undefined;
}

/**
 * A bfloat16 is the upper half of a 32-bit float.
 * @param {ArrayBuffer} stored
 */
function widen(stored) {
  const halves = new Uint16Array(stored);
  const floats = new Uint32Array(halves.length);
  for (let at = 0; at < halves.length; at++) floats[at] = halves[at] << 16;
  return floats.buffer;
}
