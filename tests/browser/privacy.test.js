// Nothing leaves the page, and nothing stays in the browser.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { browsers } from "./browser.js";
import { Desk, pageFile } from "./page.js";

/**
 * Serves the page with no policy but its own, and notes every request.
 * @param {import("node:test").TestContext} t
 */
async function listen(t) {
  /** @type {string[]} */
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(request.url ?? "");
    response.writeHead(200, { "Content-Type": "text/html", "Access-Control-Allow-Origin": "*" });
    response.end(request.url === "/" ? readFileSync(pageFile) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { heard, url: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/` };
}

/** @param {string} url */
const tryToFetch = (url) =>
  fetch(url).then(
    () => "sent",
    () => "blocked",
  );

for (const name of browsers) {
  describe(`privacy in ${name}`, () => {
    const desk = new Desk(name);

    for (const from of ["a server", "disk"]) {
      test(`opened from ${from}, the page makes no request, and cannot`, async (t) => {
        const { heard, url } = await listen(t);
        /** @type {string[]} */
        const requests = [];
        const address = from === "disk" ? pageFile.href : url;
        const tab = await desk.open(t, address, (page) =>
          page.on("request", (request) => requests.push(request.url())),
        );
        await tab.add("#corpus", ...desk.corpus);
        await tab.add("#predictions", ...desk.predictions);
        await tab.export("scores json", "scores.json");
        for (const screen of ["errors", "robustness", "splits", "report"]) await tab.go(screen);
        assert.deepEqual(
          requests.filter((request) => request !== address && !/^(blob|data):/.test(request)),
          [],
        );
        assert.equal(tab.page.url(), address);

        assert.equal(await tab.page.evaluate(tryToFetch, `${url}page`), "blocked");
        // Firefox's driver cannot reach into a running worker, so there a new one is started in the same way.
        const inWorker = `(${tryToFetch})("${url}worker")`;
        const fresh = `new Promise((done) => { new Worker(URL.createObjectURL(new Blob([${JSON.stringify(
          `${inWorker}.then(postMessage)`,
        )}]))).onmessage = ({ data }) => done(data); })`;
        assert.equal(
          await (name === "chromium" ? tab.page.workers()[0].evaluate(inWorker) : tab.page.evaluate(fresh)),
          "blocked",
        );
        assert.deepEqual(heard, from === "disk" ? [] : ["/"]);

        const stored = await tab.page.evaluate(async () => [
          localStorage.length,
          sessionStorage.length,
          document.cookie.length,
          (await indexedDB.databases()).length,
          location.protocol === "file:" ? 0 : (await caches.keys()).length,
        ]);
        assert.deepEqual(stored, [0, 0, 0, 0, 0]);

        // The same fetch gets through where there is no policy, so the check above can fail.
        await tab.page.goto(`${url}unprotected`);
        assert.equal(await tab.page.evaluate(tryToFetch, `${url}page`), "sent");
      });
    }
  });
}
