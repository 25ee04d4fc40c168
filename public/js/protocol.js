/** The messages between the page and its workers. Package wasm is the other end of each. */

/**
 * Something that the user did, or that a job worker finished.
 * @typedef {object} PageEvent
 * @property {string} action
 * @property {string} [value]
 * @property {Record<string, string[]>} [fields]
 * @property {NamedFile[]} [files]
 * @property {Uint8Array} [bytes]
 * @property {boolean} [replayed] sent again to a new worker, after the last one died
 */

/** @typedef {(event: PageEvent) => void} Send */

/** @typedef {{ name: string, file: File, named: boolean }} NamedFile */

/**
 * @typedef {{ kind: 'show', region: string, html: string }
 *   | { kind: 'save', name: string, parts: Uint8Array<ArrayBuffer>[] }
 *   | { kind: 'copy', text: string }
 *   | { kind: 'start-jobs', bytes: Uint8Array, tasks: string[], most: number }
 *   | { kind: 'stop-jobs' }
 *   | { kind: 'handled', keep: boolean, event?: PageEvent }
 *   | { kind: 'progress', share: number }
 *   | { kind: 'result', bytes: Uint8Array }
 *   | { kind: 'failed', text: string }
 *   | { kind: 'died', text: string }
 *   | import('./model/protocol.js').ModelMessage} Message
 */

/**
 * What to do with each kind of message.
 * @typedef {{ [Kind in Message['kind']]?: (message: Extract<Message, { kind: Kind }>) => void }} Handlers
 */

/** @typedef {(role: 'page' | 'jobs', receive: (message: Message) => void) => Worker} Spawn */

export {};
