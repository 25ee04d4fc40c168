/** Answers Go's requests about a model. The engine stays packed until the first of them. */

import { Engine } from "./engine.js";

/** @import { Handlers, Send } from '../protocol.js' */

/**
 * @param {Send} send
 * @returns {Handlers}
 */
export function modelHandlers(send) {
  /** @type {Engine | undefined} */
  let engine;
  const unload = () => {
    engine?.close();
    engine = undefined;
  };
  /**
   * @param {string} action
   * @param {number} serial
   * @param {unknown} answer
   */
  const reply = (action, serial, answer) => {
    const bytes = answer instanceof Uint8Array ? answer : new TextEncoder().encode(JSON.stringify(answer));
    send({ action, value: String(serial), bytes });
  };
  /**
   * @param {number} serial
   * @param {Promise<unknown> | undefined} work
   */
  const answer = (serial, work) =>
    work?.then(
      (result) => reply("model-answer", serial, result),
      (error) => reply("model-failed", serial, String(error?.message ?? error)),
    );
  return {
    "model-load"({ serial, files }) {
      unload();
      engine = new Engine(files, (state) => reply("model-engine", serial, state));
      answer(serial, engine.load());
    },
    "model-words": ({ serial, words }) => void answer(serial, engine?.pieces(words)),
    "model-batch": ({ serial, batch, urgent }) => void answer(serial, engine?.run(batch, urgent)),
    "model-keep": ({ model, bytes }) => send({ action: "model-tagged", value: model, bytes }),
    "model-unload": unload,
    died: unload,
  };
}
