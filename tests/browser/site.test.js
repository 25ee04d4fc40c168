// dist/site on a static host: offline, updates and installing. `make site` builds it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { browsers, launch } from "./browser.js";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {import("node:test").TestContext} TestContext */

const site = new URL("../../dist/site/", import.meta.url);
const released = Object.fromEntries(readdirSync(site).map((name) => [name, readFileSync(new URL(name, site), "utf8")]));
const build = /data-build="(\w+)"/.exec(released["index.html"])?.[1] ?? assert.fail("the page names no build");
const next = (/** @type {string} */ name) => released[name].replace(build, "next-build");

/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".webmanifest": "application/manifest+json" };

/**
 * Starts a host with the site in a folder, and a port, and so an origin, of its own.
 * @param {TestContext} t
 * @param {string} folder
 * @param {{cloudflare?: boolean}} [options] Cloudflare applies _headers, and redirects index.html to its folder.
 */
async function host(t, folder, { cloudflare = false } = {}) {
  const files = { ...released };
  const server = createServer((request, response) => {
    const path = (request.url ?? "").split("?")[0];
    const name = path === folder ? "index.html" : path.slice(folder.length);
    if (!path.startsWith(folder) || !files[name]) return response.writeHead(404).end();
    if (cloudflare && path === "/index.html") return response.writeHead(308, { Location: "/" }).end();
    const headers = cloudflare ? headersFor(path) : { "Cache-Control": "no-store" };
    return response.writeHead(200, { ...headers, "Content-Type": types[extname(name)] }).end(files[name]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${folder}`, files, stop };
}

/** @param {string} path */
function headersFor(path) {
  const rules = released._headers.split(/^(?=\/)/m).map((rule) => rule.trim().split(/\n +/));
  const lines = rules.filter(([pattern]) => pattern === "/*" || pattern === path).flatMap((rule) => rule.slice(1));
  return Object.fromEntries(lines.map((line) => line.split(/: (.*)/, 2)));
}

/**
 * Loads two gold entities and a prediction that finds one, and waits for the F1.
 * @param {TestContext} t
 * @param {Page} page
 */
async function score(t, page) {
  const folder = mkdtempSync(join(tmpdir(), "nerprobe-site-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [id, label] of Object.entries({ corpus: "B-LOC", predictions: "O" })) {
    const path = join(folder, `${id}.conll`);
    writeFileSync(path, `Ilse B-PER\nleft O\nOstrel ${label}\n`);
    await (await page.waitForSelector(`input#${id}`))?.uploadFile(path);
  }
  await page.waitForSelector("#table-ranking ::-p-text(66.67)");
}

/** @param {Page} page */
function cached(page) {
  return page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(stores.map((store) => store.keys()));
    return requests.flatMap((list) => list.map((request) => request.url)).sort();
  });
}

const shownBuild = (/** @type {Page} */ page) => page.$eval("link[rel=manifest]", (link) => link.dataset.build);

/**
 * Checks for a new version as a visit does, and gives the state in which its worker ends.
 * @param {Page} page
 */
function update(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (worker && worker.state !== "activated" && worker.state !== "redundant") {
      await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
    }
    return worker?.state;
  });
}

for (const name of browsers) {
  describe(`the site in ${name}`, () => {
    /** @type {import("puppeteer-core").Browser} */
    let browser;
    before(async () => {
      browser = await launch(name);
    });
    after(() => browser?.close());

    /**
     * Makes a first visit, which ends when the service worker has taken over.
     * @param {TestContext} t
     * @param {string} url
     */
    async function visit(t, url) {
      const page = await browser.newPage();
      t.after(() => page.close());
      page.setDefaultTimeout(120_000);
      await page.goto(url);
      // Not the controller's state, which Firefox may leave at "activating" for good.
      await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
      return page;
    }

    for (const [where, folder, cloudflare] of /** @type {const} */ ([
      ["under a sub-path", "/~lab/tools/ner/", false],
      ["with Cloudflare's headers and redirect", "/", true],
    ])) {
      test(`scores offline after one visit ${where}, and caches only the app`, async (t) => {
        const { url, stop } = await host(t, folder, { cloudflare });
        const page = await visit(t, url);
        stop();
        await page.goto(`${url}index.html?from=slides`);
        assert.equal(await shownBuild(page), build);
        await page.goto(url);
        await score(t, page);
        assert.deepEqual(await cached(page), [`${url}index.html`, `${url}manifest.webmanifest`]);
      });
    }

    test("offers a new version, and replaces only its own cache", async (t) => {
      const { url, files, stop } = await host(t, "/ner/");
      const page = await visit(t, url);
      await page.reload();
      await page.waitForSelector("#corpus");
      assert.equal(await page.$("#update"), null);
      await page.evaluate(async () => (await caches.open("another app")).put("/other", new Response("")));
      Object.assign(files, { "index.html": next("index.html"), "sw.js": next("sw.js") });
      await update(page);
      await page.waitForSelector("#update", { visible: true });
      stop();
      await page.reload();
      assert.equal(await shownBuild(page), "next-build");
      const other = new URL("/other", url).href;
      assert.deepEqual(await cached(page), [`${url}index.html`, `${url}manifest.webmanifest`, other]);
    });

    test("waits for the rest of a half-uploaded version", async (t) => {
      const { url, files } = await host(t, "/ner/");
      const page = await visit(t, url);
      files["sw.js"] = next("sw.js");
      assert.equal(await update(page), "redundant");
      files["index.html"] = next("index.html");
      assert.equal(await update(page), "activated");
      await page.reload();
      assert.equal(await shownBuild(page), "next-build");
    });

    // Only Chromium reports on this.
    if (name === "chromium") {
      test("can be installed as an app", async (t) => {
        const { url } = await host(t, "/ner/");
        const session = await (await visit(t, url)).createCDPSession();
        const { errors, manifest } = await session.send("Page.getAppManifest");
        assert.deepEqual([errors, manifest.startUrl, manifest.scope], [[], url, url]);
        assert.deepEqual(await session.send("Page.getInstallabilityErrors"), { installabilityErrors: [] });
      });
    }
  });
}
