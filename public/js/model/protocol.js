/** The messages between Go and the engine that runs a model. wasm/model.go is the other end of each. */

/**
 * @typedef {object} ModelFiles
 * @property {Blob} graph in ONNX
 * @property {{ path: string, data: Blob, bfloat16: boolean }[]} weights that the graph keeps outside itself
 * @property {Blob} tokenizer a tokenizer.json
 * @property {string} settings JSON of {@link TokenizerSettings}
 * @property {number} memory roughly the bytes that one copy takes
 */

/**
 * What tokenizer_config.json overrides. It says nothing of what is null or empty.
 * @typedef {object} TokenizerSettings
 * @property {boolean | null} lowercase
 * @property {boolean | null} stripAccents
 * @property {boolean | null} splitChinese
 * @property {string} unknown
 * @property {string} padding
 */

/** @typedef {{ rows: number, length: number, inputs: Record<string, Int32Array> }} Batch */

/**
 * A request has a serial number, which the events that answer it carry as their value.
 * @typedef {{ kind: 'model-load', serial: number, files: ModelFiles }
 *   | { kind: 'model-words', serial: number, words: string }
 *   | { kind: 'model-batch', serial: number, batch: Batch, urgent: boolean }
 *   | { kind: 'model-keep', model: string, bytes: Uint8Array }
 *   | { kind: 'model-unload' }} ModelMessage
 */

export {};
