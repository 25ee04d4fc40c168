// Times loading a corpus with confidences, and then clicks on its screens. Prints the seconds as JSON.
//
//   clicks.js PAGE GOLD PRED
import { pathToFileURL } from "node:url";
import { launch } from "../tests/browser/browser.js";
import { act } from "./act.js";

const scores = "[data-action=go][data-value=scores]";

/** Each step is a name, a control and, for a field, its new value. */
const steps = [
  ["a type's errors", "#table-by-type tbody td:nth-child(3) button"],
  ["next page", "#next-page"],
  ["a class", "#filters [name=class]", "fn"],
  ["error classes", "[data-action=errors-tab][data-value=kinds]"],
  ["commonest", "[data-action=errors-tab][data-value=commonest]"],
  ["back to Scores", scores],
  ["a finding", "#section-weaknesses button"],
  ["Scores again", scores],
  ["exposed", "#table-exposure tbody button"],
  ["Scores once more", scores],
  ["the confidently wrong", "#table-calibration tbody button"],
  ["Scores at last", scores],
  ["first drag", "#dial-stop", "20"],
  ["drag", "#dial-stop", "120"],
];

const screen = (/** @type {string} */ id) => [`[data-action=go][data-value=${id}]`, `main[data-screen=${id}]`];
const faults = "[data-action=errors-tab][data-value=faults]";

/** Each of these is a name, a control, and what shows that the page has turned to it. Some start long work. */
const turns = [
  ["Correct", ...screen("correct")],
  ["leaving Correct at its work", ...screen("data")],
  ["Errors", ...screen("errors")],
  ["faults in the gold", faults, `.screen[aria-busy], ${faults}[aria-current]`],
  ["Robustness", ...screen("robustness")],
];

/**
 * Runs in the page. Gives the seconds from a click until something is laid out, and then lets any work go on for a while.
 * @param {string} selector @param {string} shown
 */
async function turn(selector, shown) {
  const start = performance.now();
  /** @type {HTMLElement} */ (document.querySelector(selector)).click();
  await new Promise((turned) => {
    const observer = new MutationObserver(() => document.querySelector(shown) && turned(observer.disconnect()));
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  document.body.getBoundingClientRect();
  const seconds = (performance.now() - start) / 1000;
  await new Promise((waited) => setTimeout(waited, 1500));
  return seconds;
}

const [file, gold, predictions] = process.argv.slice(2);
const browser = await launch("chromium");
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector("body[aria-busy=false] #corpus");
  const start = performance.now();
  await (await page.$("input#corpus"))?.uploadFile(gold);
  await (await page.$("input#predictions"))?.uploadFile(predictions);
  await page.waitForSelector("body[aria-busy=false] .signature code");
  /** @type {Record<string, number>} */
  const seconds = { loading: (performance.now() - start) / 1000 };
  for (const [name, selector, value] of steps) seconds[name] = await page.evaluate(act, selector, value);
  for (const [name, selector, shown] of turns) seconds[name] = await page.evaluate(turn, selector, shown);
  console.log(JSON.stringify(seconds));
} finally {
  await browser.close();
}
