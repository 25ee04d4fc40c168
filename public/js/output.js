/** Shows what Go has drawn, and hands over what it has written. */

import { Idiomorph } from "idiomorph";

/** @type {Map<string, number>} */
const scrolls = new Map();

/**
 * @param {string} id
 * @param {string} html
 */
export function show(id, html) {
  const region = document.getElementById(id);
  if (!region) return;
  const before = { ...document.querySelector("main")?.dataset };
  if (before.screen) scrolls.set(before.screen, window.scrollY);
  Idiomorph.morph(region, html, {
    morphStyle: "innerHTML",
    ignoreActiveValue: document.activeElement?.matches("input:not([type=checkbox])"),
    // Whether a panel is open is the user's choice, which Go does not hear of.
    callbacks: { beforeAttributeUpdated: (/** @type {string} */ name) => name !== "open" },
  });
  const after = { ...document.querySelector("main")?.dataset };
  if (after.screen !== before.screen) {
    if (history.state !== after.screen) history.pushState(after.screen, "");
    window.scrollTo(0, after.visit === before.visit ? (scrolls.get(after.screen ?? "") ?? 0) : 0);
  }
  if (after.visit !== before.visit && before.visit) {
    const goal = /** @type {HTMLElement | null} */ (document.querySelector("[data-focus]"));
    if (!goal) window.scrollTo(0, 0);
    (goal ?? document.querySelector("h1"))?.focus({ preventScroll: !goal });
  }
}

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 */
export function save(name, parts) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A page served over plain HTTP to another machine has no clipboard, so the text is saved instead.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    save("table.txt", [text]);
  }
}

/** Copies the page before anything is drawn in it, without what ties it to a site. */
export function keepPristine() {
  const root = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  for (const link of root.querySelectorAll("link[rel=manifest], link[rel=apple-touch-icon]")) link.remove();
  return () => save("nerprobe.html", ["<!DOCTYPE html>", root.outerHTML]);
}
