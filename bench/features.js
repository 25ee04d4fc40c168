// Times each feature of the page, on a folder that odd_corpus.py wrote. Prints the seconds as JSON.
//
//   features.js PAGE FOLDER
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "../tests/browser/browser.js";
import { Tab } from "../tests/browser/page.js";
import { act } from "./act.js";

const [file, folder] = process.argv.slice(2);
const browser = await launch("chromium");
try {
  const page = await browser.newPage();
  const tab = new Tab(page, "");
  page.setDefaultTimeout(300_000);
  const session = await browser.target().createCDPSession();
  await session.send("Browser.setDownloadBehavior", { behavior: "deny" }); // a file is made before it is refused
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector("body[aria-busy=false] #corpus");

  const add = (/** @type {string} */ input, /** @type {string[]} */ ...names) =>
    tab.add(input, ...names.map((name) => join(folder, name)));
  /** @type {(selector: string, value?: string) => Promise<number>} */
  const click = (selector, value) => page.evaluate(act, selector, value);
  const button = (/** @type {string} */ action, /** @type {string} */ value) =>
    click(`[data-action=${action}][data-value^=${value}]`);
  /** @type {Record<string, () => Promise<unknown>>} */
  const features = {
    "reading a corpus": () => add("#corpus", "train.tsv", "dev.tsv", "test.tsv"),
    scoring: () => add("#predictions", "guesses.tsv"),
    "saving the scores": () => button("export", "scores"),
    "another seed": () => click("#settings [name=seed]", "2"),
    Errors: () => button("go", "errors"),
    "saving the errors": () => button("export", "errors"),
    "searching the errors": () => click("#filters [name=text]", "ab"),
    "faults in the gold": () => button("errors-tab", "faults"),
    "ranking suspects": () => button("go", "correct"),
    "a correction": () => click("#accept-a"),
    "saving the patch": () => click("#save-patch"),
    Undo: () => click("#undo"),
    "opening the copies": () => click("main nav.tabs button:nth-of-type(3)"),
    "comparing a copy": () => add("main input[data-value=copy]", "retyped.tsv"),
    Robustness: () => button("go", "robustness"),
    "adding the sets for reliance": () => click("#reliance-offer button"),
    "saving the sets": () => button("export", "sets"),
    Splits: () => button("go", "splits"),
    Report: () => button("go", "report"),
    "saving the work": () => click("#save-work"),
  };
  /** @type {Record<string, number>} */
  const seconds = {};
  for (const [name, use] of Object.entries(features)) {
    const start = performance.now();
    await use();
    seconds[name] = (performance.now() - start) / 1000;
    const problem = await page.$(".banner.problem");
    if (problem) throw new Error(`${name}: ${await problem.evaluate((banner) => banner.textContent)}`);
  }
  console.log(JSON.stringify(seconds));
} finally {
  await browser.close();
}
