// Loading, scoring, exploring and exporting, in both browsers.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { browsers } from "./browser.js";
import { Desk, shared } from "./page.js";

for (const name of browsers) {
  describe(`scores in ${name}`, () => {
    const desk = new Desk(name);

    test("every export has the command's bytes", async (t) => {
      const tab = await desk.open(t, await desk.serve(t));
      await tab.add("#predictions", ...desk.predictions);
      await tab.add("#corpus", ...desk.corpus);
      const gold = desk.corpus.flatMap((path) => ["--gold", path]);
      const systems = desk.predictions.flatMap((path) => ["--pred", path]);
      for (const [format, extension] of Object.entries({
        json: "json",
        md: "md",
        csv: "csv",
        latex: "tex",
        html: "html",
      })) {
        const saved = readFileSync(await tab.export(`scores ${format}`, `scores.${extension}`), "utf8");
        assert.equal(saved, desk.run("score", ...gold, ...systems, "--format", format));
      }
      const svg = await tab.saved("ranking-chart.svg", () =>
        tab.click("#figure-ranking-chart [data-action=save-figure]"),
      );
      await tab.page.goto(`file://${svg}`);
      assert.match(await tab.page.$eval("svg", (root) => root.textContent), /spacy-en_core_web_trf, F1 \d\d\.\d\d/);
    });

    const absent = !existsSync(shared) && "../shared/data is absent";
    test("UNER-EWT and spaCy's predictions, dropped, give 63.73 under the proposed map", {
      skip: absent,
    }, async (t) => {
      const tab = await desk.open(t);
      await tab.drop(...["test.iob2", "spacy-md.conll"].map((file) => `${shared}/uner-ewt/${file}`));
      await tab.click("#accept-map");
      assert.match(await tab.text("#table-ranking"), /spacy-md 63\.73/);
      assert.match(await tab.text("#table-by-source"), /weblog‡ 328 75\.75/);
    });

    // Firefox's driver cannot drag from outside the page.
    if (name === "chromium") {
      test("a folder dropped on the page opened from disk is sorted into corpus and predictions", async (t) => {
        const tab = await desk.open(t);
        const session = await tab.page.createCDPSession();
        const data = { items: [], files: [desk.path("demo")], dragOperationsMask: 1 };
        await tab.act(async () => {
          for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
            await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
          }
        });
        assert.match(await tab.text(), /^Scores 2 systems on 626 sentences/);
      });
    }

    test("files that reach the worker in several parts are one corpus", async (t) => {
      const tab = await desk.open(t);
      await tab.add("#corpus", ...Array.from({ length: 120 }, (_, n) => desk.write(`${n}.conll`, `Name${n} B-PER\n`)));
      await tab.page.waitForSelector("#detected");
      assert.match(await tab.text(".lead"), /^120 sentences/);
    });

    test("a cell opens its sentences, and the keyboard steps through them", async (t) => {
      const tab = await desk.open(t);
      await tab.add(
        "#corpus",
        desk.write("gold.conll", "Mira B-PER\nsang O\n\nTo O\nOslo B-LOC\n\nLima B-LOC\nslept O\n"),
      );
      await tab.add(
        "#predictions",
        desk.write("mine.conll", "Mira O\nsang O\n\nTo O\nOslo B-PER\n\nLima O\nslept O\n"),
      );
      await tab.click(`#table-by-type [data-value='{"system":"mine","type":"LOC"}']`);
      assert.equal(await tab.text("#tally"), "2 errors in 2 sentences.");
      assert.match(await tab.text("#sentence-2"), /gold\.conll, line 5 To Oslo .* Gold LOC mine ✗ PER wrong type/);
      for (const key of /** @type {const} */ (["j", "ArrowDown"])) await tab.page.keyboard.press(key);
      assert.equal(await tab.page.evaluate(() => document.activeElement?.id), "sentence-3");

      await tab.act(() => tab.page.type("#search", "lima"));
      await tab.page.waitForFunction(() => document.getElementById("tally")?.textContent === "1 error in 1 sentence.");
      await tab.click("[data-action=errors-tab][data-value=kinds]");
      await tab.click(`#table-confusion-1 [data-value*='"gold_type":"PER","predicted_type":"O"']`);
      assert.match(await tab.text(".sentences"), /^gold\.conll, line 1 Mira sang/);
    });

    test("markup in a token or a type stays text", async (t) => {
      const markup = "<img src=x onerror=document.title=1>";
      const tab = await desk.open(t);
      await tab.add("#corpus", desk.write("gold.conll", `${markup}\tB-<b>\nleft\tO\n`));
      await tab.add("#predictions", desk.write("mine.conll", `${markup}\tO\nleft\tO\n`));
      assert.match(await tab.text("#table-by-type"), /<b>/);
      await tab.go("errors");
      assert.equal(await tab.text(".text mark"), markup);
      assert.deepEqual(await tab.page.evaluate(() => [document.title, document.querySelector("img, b")]), [
        "nerprobe",
        null,
      ]);
    });

    test("a refused file leaves the scores, and the encoding control reads it", async (t) => {
      const tab = await desk.open(t);
      await tab.add("#corpus", desk.write("gold.conll", "José B-PER\nleft O\n"));
      await tab.add("#predictions", desk.path("gold.conll"));
      await tab.add("#predictions", desk.write("old.conll", Buffer.from("José O\nleft O\n", "latin1")));
      assert.match(await tab.text(), /old\.conll, line 1: .*UTF-8.* F1 of gold 100\.00/);
      await tab.go("data");
      await tab.page.click("#waiting summary");
      await tab.page.select("#waiting select[name=encoding]", "windows-1252");
      await tab.click("#waiting [type=submit]");
      await tab.go("scores");
      assert.match(await tab.text("#table-ranking"), /old 0\.00/);
    });
  });
}
