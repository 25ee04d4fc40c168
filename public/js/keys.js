/** The keyboard: Undo and Redo, and moving through sentences and tables. */

const textFields = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.altKey || target.matches(textFields)) return;
    if (event.ctrlKey || event.metaKey) undoOrRedo(event);
    else if (event.key in directions && target.matches(".numbers [data-action^=open]")) moveInTable(event, target);
    else if (!target.matches("select")) stepThroughSentences(event, target);
  });
}

/** @param {KeyboardEvent} event */
function undoOrRedo(event) {
  // On a keyboard without Latin letters, only the key's position says which it is.
  const key = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
  event.preventDefault();
  document.getElementById(key === "y" || event.shiftKey ? "redo" : "undo")?.click();
}

/** @type {Record<string, [number, number]>} */
const directions = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Tab stops once in a table. The arrows go on to the nearest cell that opens something.
 * @param {KeyboardEvent} event
 * @param {Element} target
 */
function moveInTable(event, target) {
  const [down, right] = directions[event.key];
  const cell = /** @type {HTMLTableCellElement} */ (target.closest("td, th"));
  const { rows } = /** @type {HTMLTableElement} */ (cell.closest("table"));
  let [row, column] = [/** @type {HTMLTableRowElement} */ (cell.parentElement).rowIndex, cell.cellIndex];
  for (;;) {
    [row, column] = [row + down, column + right];
    const next = rows[row]?.cells[column];
    if (!next) return;
    const link = next.querySelector("button");
    if (link) {
      event.preventDefault();
      link.focus();
      return link.scrollIntoView({ block: "nearest", inline: "nearest" }); // the focus alone leaves it half hidden
    }
  }
}

/**
 * Moves through a list of sentences with j and k, or with the arrows once inside it, and on to the next page.
 * @param {KeyboardEvent} event
 * @param {Element} target
 */
function stepThroughSentences(event, target) {
  const current = target.closest("[data-step]");
  const forward = event.key === "j" || (current && event.key === "ArrowDown");
  if (!forward && event.key !== "k" && !(current && event.key === "ArrowUp")) return;
  const next = current?.[forward ? "nextElementSibling" : "previousElementSibling"];
  const goal = current ? next : document.querySelector("[data-step]");
  if (current || goal) event.preventDefault();
  if (goal instanceof HTMLElement) goal.focus();
  else if (current) document.getElementById(forward ? "next-page" : "previous-page")?.click();
}
