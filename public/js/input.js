/** Turns what the user does into events. Elements name their event in data-action and data-value. */

import { droppedFiles } from "./dropped.js";
import { unsent } from "./screen.js";

/** @import { Send } from './protocol.js' */

/** The actions that a user may mean to do twice in quick succession. */
const repeatable = ["undo", "redo", "page", "theme"];

/** @param {Send} send */
export function listen(send) {
  document.addEventListener("click", ({ target, detail: clicks }) => {
    const control = /** @type {Element} */ (target).closest("[data-action]:not(form, input)");
    if (!(control instanceof HTMLElement || control instanceof SVGElement)) return;
    const { action = "", value } = control.dataset;
    // After the first click of two, another control may lie under the pointer.
    if (clicks > 1 && !repeatable.includes(action)) return;
    if (clicks > 0) control.focus({ preventScroll: true }); // which Safari leaves out, and Back needs
    if (control.matches(".tabs button")) markChosen(control);
    send({ action, value });
  });
  listenToForms(send);
  listenToDrops(send);
  listenToCurve();
}

/**
 * Answers a click on a tab at once, though Go may be deep in other work. Its next drawing removes the mark.
 * @param {Element} tab
 */
function markChosen(tab) {
  for (const other of tab.parentElement?.children ?? []) other.classList.toggle("chosen", other === tab);
}

/** Lets a drag along the threshold's curve move its slider, which has a stop for each point. */
function listenToCurve() {
  /** @type {Element | null} */
  let chart = null;
  const follow = (/** @type {PointerEvent} */ event) => {
    const slider = document.getElementById("dial-stop");
    const curve = chart?.querySelector(".curve");
    if (!(curve instanceof SVGPathElement && slider instanceof HTMLInputElement) || event.buttons !== 1) return;
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(curve.getScreenCTM()?.inverse());
    const distances = (curve.getAttribute("d") ?? "")
      .slice(1)
      .split("L")
      .map((point) => {
        const [x, y] = point.split(" ").map(Number);
        return Math.hypot(x - pointer.x, (y - pointer.y) / 10); // height only tells apart the points of one recall
      });
    slider.focus({ preventScroll: true });
    slider.value = String(distances.indexOf(Math.min(...distances)));
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };
  document.addEventListener("pointerdown", (event) => {
    chart = /** @type {Element} */ (event.target).closest("#dial .chart");
    follow(event);
  });
  document.addEventListener("pointermove", follow);
}

/** @param {Send} send */
function listenToForms(send) {
  /** @param {HTMLFormElement | null} form */
  const sendForm = (form) => {
    if (!form) return;
    for (const field of form.elements) unsent.delete(field);
    const data = new FormData(form);
    const fields = Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).map(String)]));
    send({ action: form.dataset.action ?? "", value: form.dataset.value, fields });
  };
  let typing = 0;
  let sliding = 0;
  /**
   * Waits for Go's last answer, so that a drag sends only where it is now.
   * @param {HTMLFormElement | null} form
   */
  const sendWhenIdle = (form) => {
    clearTimeout(sliding);
    if (document.body.ariaBusy === "true") sliding = window.setTimeout(() => sendWhenIdle(form), 10);
    else sendForm(form);
  };
  document.addEventListener("input", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (!field.files) unsent.add(field);
    if (field.type === "range") sendWhenIdle(field.form);
    if (field.type !== "search") return;
    clearTimeout(typing);
    typing = window.setTimeout(() => sendForm(field.form), 120);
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
    } else if (!["search", "range"].includes(field.type) && !field.form?.querySelector("[type=submit]")) {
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
