/** Joins the page to Go, which runs in workers. Nothing here knows what an entity is. */

import { listen } from "./input.js";
import { copy, keepPristine, save, show } from "./output.js";
import { prepareWorkers, runJobs, StateWorker } from "./workers.js";

/** @import { Message, PageEvent } from './protocol.js' */

const savePage = keepPristine();

/** @type {PageEvent[]} */
const early = [];
/** @type {(event: PageEvent) => void} */
let send = (event) => void early.push(event);

listen((event) => {
  if (event.action === "save-page") savePage();
  else if (event.action === "reload") location.reload();
  else void sendInParts(event);
});
history.replaceState("data", "");
history.scrollRestoration = "manual";
window.addEventListener("popstate", ({ state }) => send({ action: "back", value: state }));

// Only a hosted copy has a manifest, and beside it a service worker.
if (document.querySelector("link[rel=manifest]") && "serviceWorker" in navigator) {
  if (navigator.serviceWorker.controller) {
    navigator.serviceWorker.addEventListener("controllerchange", () => send({ action: "updated" }));
  }
  void navigator.serviceWorker.register("sw.js");
}

/**
 * Handing a file to a worker makes the browser look it up on disk, so thousands at once would freeze the tab.
 * @param {PageEvent} event
 */
async function sendInParts(event) {
  const part = 50;
  const files = event.files ?? [];
  while (files.length > part) {
    send({ action: "more-files", files: files.splice(0, part) });
    await new Promise((resume) => setTimeout(resume));
  }
  send(event);
}

async function start() {
  const spawn = await prepareWorkers();
  /** @type {(() => void) | undefined} */
  let stopJobs;
  const state = new StateWorker(spawn, (/** @type {Message} */ message) => {
    if (message.kind === "show") show(message.region, message.html);
    if (message.kind === "save") save(message.name, message.parts);
    if (message.kind === "copy") void copy(message.text);
    if (message.kind === "start-jobs" || message.kind === "stop-jobs" || message.kind === "died") {
      stopJobs?.();
      stopJobs = message.kind === "start-jobs" ? runJobs(spawn, message, send) : undefined;
    }
    if (message.kind === "handled") document.body.ariaBusy = String(state.busy);
  });
  send = (event) => {
    document.body.ariaBusy = "true";
    state.send(event);
  };
  for (const event of [{ action: "start" }, ...early]) send(event);
  window.addEventListener("beforeunload", (event) => {
    if (stopJobs) event.preventDefault();
  });
}

/** @param {unknown} cause */
function fail(cause) {
  const message = document.createElement("p");
  message.className = "toast";
  message.textContent = `nerprobe could not start (${cause}). It needs a browser from 2024 or later, with WebAssembly on.`;
  document.getElementById("status")?.replaceChildren(message);
}

window.addEventListener("error", ({ message }) => fail(message));
// The timer lets the first screen be painted before the module is unpacked.
setTimeout(() => start().catch(fail));
