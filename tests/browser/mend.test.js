import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { Desk } from "./page.js";

describe("mending a weakness", () => {
  const desk = new Desk("chromium");

  test("saves the augmented training set that the command writes", async (t) => {
    const tab = await desk.open(t);
    await tab.add("#corpus", ...desk.corpus);
    await tab.go("robustness");
    await tab.act(() => tab.page.select("#sets-form [name=style]", "fluent"));
    await tab.click("[data-action=hold-names-out]");
    assert.ok(await tab.page.$("#sets-form [name=names]:checked"));
    for (const set of ["perturb-3", "perturb-6"]) {
      await tab.page.$eval(`#augment-form [value=${set}]`, (box) => /** @type {HTMLElement} */ (box).click());
    }
    const saved = await tab.saved("augmented-holds-corpus-text.conll", () => tab.click("#augment-form [type=submit]"));
    const written = desk.run("augment", "--train", "demo", "--set", "3,6", "--style", "fluent", "--out", "-");
    assert.equal(readFileSync(saved, "utf8"), written);
  });
});
