// The hosted site's service worker. It keeps one copy of the app's own files, and stores nothing else.
// tools/dist fills in the build, a digest of the site, so that any change to the site is a new worker.
const build = "{{build}}";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;
const page = `${home}index.html`;
const manifest = `${home}manifest.webmanifest`;

// Caches belong to the whole origin, which other sites and other copies of this one may share.
const prefix = `nerprobe ${home} `;
const cacheName = prefix + build;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  const file = address === home ? page : address;
  if (event.request.method === "GET" && (file === page || file === manifest)) event.respondWith(answer(file));
});

async function install() {
  const responses = await Promise.all([download(page), download(manifest)]);
  // During an upload a host may have this worker and the old page. Failing makes the next visit try again.
  if (!(await responses[0].clone().text()).includes(build)) throw new Error("The host has another version's page.");
  const cache = await caches.open(cacheName);
  await Promise.all([cache.put(page, responses[0]), cache.put(manifest, responses[1])]);
  // An open page needs no further file, so the new version can take over at once.
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} file */
async function answer(file) {
  return (await caches.match(file, { cacheName })) ?? download(file);
}

/** @param {string} file */
async function download(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file}: status ${response.status}`);
  // Some hosts redirect index.html to its folder, and browsers refuse a redirected response to a navigation.
  return new Response(await response.blob(), { headers: response.headers });
}
