/** Turns what the user does into events. Elements name their event in data-action and data-value. */

import { droppedFiles } from "./dropped.js";

/** @import { PageEvent } from './protocol.js' */

/** @typedef {(event: PageEvent) => void} Send */

/** @param {Send} send */
export function listen(send) {
  document.addEventListener("click", ({ target }) => {
    const control = /** @type {Element} */ (target).closest("[data-action]:not(form, input)");
    if (control instanceof HTMLElement || control instanceof SVGElement) {
      send({ action: control.dataset.action ?? "", value: control.dataset.value });
    }
  });
  listenToForms(send);
  listenToDrops(send);
  document.addEventListener("keydown", step);
}

/** @param {Send} send */
function listenToForms(send) {
  /** @param {HTMLFormElement | null} form */
  const sendForm = (form) => {
    if (!form) return;
    const data = new FormData(form);
    const fields = Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).map(String)]));
    send({ action: form.dataset.action ?? "", value: form.dataset.value, fields });
  };
  let typing = 0;
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.type !== "search") return;
    clearTimeout(typing);
    typing = window.setTimeout(() => sendForm(target.form), 120);
  });
  document.addEventListener("change", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (field.files) {
      const files = [...field.files].map((file) => ({
        name: file.webkitRelativePath || file.name,
        file,
        named: !file.webkitRelativePath && field.files?.length === 1,
      }));
      field.value = ""; // so that the same file can be chosen again
      if (files.length > 0) send({ action: field.dataset.action ?? "", value: field.dataset.value, files });
    } else if (field.type !== "search" && !field.form?.querySelector("[type=submit]")) {
      sendForm(field.form);
    }
  });
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    sendForm(/** @type {HTMLFormElement} */ (event.target));
  });
}

/** @param {Send} send */
function listenToDrops(send) {
  const hover = (/** @type {boolean} */ over) => document.body.classList.toggle("dragging", over);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hover(true);
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => hover(relatedTarget !== null));
  document.addEventListener("drop", async (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    hover(false);
    if (items.length === 0) return;
    event.preventDefault();
    try {
      send({ action: "drop", files: await droppedFiles(items) });
    } catch (error) {
      send({ action: "drop-failed", value: String(error) });
    }
  });
}

/**
 * Moves through a list of sentences with j and k, or with the arrows once inside it, and on to the next page.
 * @param {KeyboardEvent} event
 */
function step(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select")) return;
  const current = target.closest("[data-step]");
  const forward = event.key === "j" || (current && event.key === "ArrowDown");
  if (!forward && event.key !== "k" && !(current && event.key === "ArrowUp")) return;
  const next = current?.[forward ? "nextElementSibling" : "previousElementSibling"];
  const goal = current ? next : document.querySelector("[data-step]");
  if (current || goal) event.preventDefault();
  if (goal instanceof HTMLElement) goal.focus();
  else if (current) document.getElementById(forward ? "next-page" : "previous-page")?.click();
}
