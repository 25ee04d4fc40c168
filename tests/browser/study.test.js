// The study in the page: the demo, the same bytes as the command, and what goes wrong in a run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { browsers } from "./browser.js";
import { Desk } from "./page.js";

for (const name of browsers) {
  describe(`the study in ${name}`, () => {
    const desk = new Desk(name);

    test("one click fills every table and the figure, and the results open without the corpus", async (t) => {
      const tab = await desk.open(t);
      await tab.click("#demo");
      await tab.finishStudy();
      const results = await tab.export("study json", "results.json");
      const other = await desk.open(t);
      await other.drop(results);
      for (const text of [await other.text(), await tab.text()]) {
        for (const title of ["Table 2", "Table 3", "Table 4", "Table 5", "Table 6", "Table 7", "Table 8", "Figure 1"]) {
          assert.ok(text.includes(`${title}:`), title);
        }
        assert.match(text, /with 4 systems/);
      }
    });

    test("results, sets and splits have the command's bytes, and a kit goes out and back", async (t) => {
      const tab = await desk.open(t);
      await tab.add("#corpus", ...desk.corpus);
      for (const [screen, what, ...command] of [
        ["robustness", "sets", "perturb", "--gold", "demo", "--set", "all", "--draws", "3"],
        ["splits", "splits", "split", "demo", "--mode", "random"],
        ["splits", "cross-genre", "split", "demo", "--mode", "cross-genre"],
      ]) {
        await tab.go(screen);
        unzip(await tab.export(what, `${what}-holds-corpus-text.zip`), desk.path(`page-${what}`));
        desk.run(...command, "--out", what);
        assert.equal(execFileSync("diff", ["-r", what, `page-${what}`], { cwd: desk.folder, encoding: "utf8" }), "");
      }

      await tab.go("report");
      unzip(await tab.export("kit", "kit-holds-corpus-text.zip"), desk.path("kit"));
      desk.run("study", "run", "kit");
      await tab.click("#run-study");
      await tab.finishStudy();
      const expected = desk.run("study", "report", "kit", "--format", "json");
      assert.equal(readFileSync(await tab.export("study json", "results.json"), "utf8"), expected);

      desk.run("study", "add", "kit", `outsider=${desk.predictions[0]}`);
      execFileSync("python3", ["-m", "zipfile", "-c", "filled.zip", "kit"], { cwd: desk.folder });
      await tab.add("#open-study", desk.path("filled.zip"));
      assert.match(await tab.text("#table-ranking"), /outsider \d\d\.\d\d/);
    });
  });
}

/**
 * @param {string} archive
 * @param {string} folder
 */
function unzip(archive, folder) {
  execFileSync("python3", ["-m", "zipfile", "-e", archive, folder]);
}

describe("a run that goes wrong, in chromium", () => {
  const desk = new Desk("chromium");

  /**
   * Runs in the page. The first event of one action reaches its worker as null, on which Go panics and exits. After some
   * more, the rest are held back until `release`, so that a run is sure to be under way.
   * @param {string} action
   * @param {number} passing
   */
  function sabotage(action, passing) {
    const post = Worker.prototype.postMessage;
    let seen = 0;
    Object.assign(globalThis, { release: () => Object.assign(Worker.prototype, { postMessage: post }) });
    Worker.prototype.postMessage = function (message) {
      if (message.action === action) seen++;
      if (message.action !== action || seen <= 1 + passing)
        post.call(this, message.action === action && seen === 1 ? null : message);
    };
  }

  test("when the page's worker dies, a new one has the inputs and settings", async (t) => {
    const tab = await desk.open(t);
    await tab.add("#corpus", ...desk.corpus);
    await tab.add("#predictions", ...desk.predictions);
    const ranking = await tab.text("#table-ranking");
    await tab.page.evaluate(sabotage, "go", 100);
    await tab.go("errors");
    assert.match(await tab.text("#banners"), /the worker stopped .* still loaded/);
    await tab.go("scores");
    assert.equal(await tab.text("#table-ranking"), ranking);
  });

  test("a job worker's death costs one job; cancelling keeps the rest; closing asks first", async (t) => {
    const tab = await desk.open(t);
    await tab.page.evaluate(sabotage, "run", 6);
    await tab.click("#demo");
    await tab.page.waitForFunction(() => /job .* failed/.test(document.getElementById("banners")?.textContent ?? ""));

    /** @type {Promise<import("puppeteer-core").Dialog>} */
    const asked = new Promise((resolve) => tab.page.once("dialog", resolve));
    await tab.page.close({ runBeforeUnload: true });
    const dialog = await asked;
    assert.equal(dialog.type(), "beforeunload");
    await dialog.dismiss();

    await tab.page.$eval("#cancel", (button) => /** @type {HTMLElement} */ (button).click());
    await tab.page.waitForSelector("main[data-study=waiting] #run-study");
    await tab.page.evaluate("void release()");
    await tab.click("#run-study");
    await tab.finishStudy();
    assert.match(await tab.text(), /Over 10 splits/);
  });
});
