/** Hands over what Go has written. */

import { say } from "./screen.js";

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
 * The clipboard may refuse, and a page served over plain HTTP to another machine has none.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    say("Copied.", "passing");
  } catch {
    save("copied.txt", [text]);
    say("The browser refused the clipboard, so the text was saved as copied.txt.", "passing");
  }
}
