/** Calls the functions of worker.js, which answers in the order of the calls. */
export class Remote {
  /** @type {{ resolve: (result: any) => void, reject: (cause: Error) => void }[]} */
  #waiting = [];
  #worker;

  /**
   * @param {string} script a blob's address, so that the worker inherits the page's policy
   * @param {string} name
   */
  constructor(script, name) {
    this.#worker = new Worker(script, { name });
    this.#worker.onmessage = ({ data }) => {
      const call = this.#waiting.shift();
      if ("error" in data) call?.reject(new Error(data.error));
      else call?.resolve(data.result);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault(); // or the page would take it for an error of its own
      for (const call of this.#waiting.splice(0)) call.reject(new Error(event.message));
    };
  }

  /**
   * @param {string} name
   * @param {unknown[]} values
   * @returns {Promise<any>}
   */
  call(name, ...values) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage({ name, values });
    });
  }

  close() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }
}
