/** The script of a worker that holds a tokenizer or a copy of the model. The build packs it with both libraries. */

import * as network from "./network.js";
import * as tokenizer from "./tokenizer.js";

/** @type {Record<string, (...values: any[]) => unknown>} */
const functions = { ...network, ...tokenizer };

// ONNX Runtime starts its threads from this script too, and has its own handler for them.
if (!self.name.startsWith("em-pthread")) {
  let last = Promise.resolve();
  self.onmessage = (/** @type {MessageEvent} */ { data: { name, values } }) => {
    last = last.then(async () => {
      try {
        self.postMessage({ result: await functions[name](...values) });
      } catch (error) {
        self.postMessage({ error: error instanceof Error ? error.message : String(error) });
      }
    });
  };
}
