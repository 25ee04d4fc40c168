/** Runs the Go module. The build puts Go's own wasm_exec.js before this. */

const scope = /** @type {any} */ (self);

/** @type {import('./protocol.js').PageEvent[]} */
const early = [];

scope.readBytes = (/** @type {File} */ file, /** @type {number} */ start, /** @type {number} */ end) => {
  try {
    return new Uint8Array(new scope.FileReaderSync().readAsArrayBuffer(file.slice(start, end)));
  } catch (error) {
    return String(error);
  }
};

const died = (/** @type {unknown} */ cause) => scope.postMessage({ kind: "died", text: String(cause) });

scope.onmessage = async (/** @type {MessageEvent} */ { data: { module, role } }) => {
  scope.onmessage = (/** @type {MessageEvent} */ { data }) => early.push(data);
  try {
    const go = new scope.Go();
    go.argv = ["nerprobe", role];
    const instance = await WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (module), go.importObject);
    scope.memory = instance.exports.mem; // for the benchmark, which reads each worker's size
    const running = go.run(instance); // by its return, Go has set scope.receive
    scope.onmessage = (/** @type {MessageEvent} */ { data }) => scope.receive(data);
    for (const event of early.splice(0)) scope.receive(event);
    await running;
    died("the program stopped, most likely for lack of memory");
  } catch (error) {
    died(error);
  }
};

export {};
