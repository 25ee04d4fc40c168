// Finding one's way: Back and Forward, the focus, and where messages appear.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { browsers } from "./browser.js";
import { Desk, pageFile } from "./page.js";

/**
 * How far the window and one table are scrolled.
 * @param {import("./page.js").Tab} tab
 * @param {string} table
 */
const scrolling = (tab, table) =>
  tab.page.$eval(`${table} .scroller`, (box) => [scrollY, box.scrollLeft, box.scrollTop].map(Math.round));

/**
 * @param {import("./page.js").Tab} tab
 * @param {string} id
 */
async function openSection(tab, id) {
  await tab.page.focus(`#section-${id}-section summary`);
  await tab.press("Enter");
}

for (const name of browsers) {
  describe(`finding one's way in ${name}`, () => {
    const desk = new Desk(name);

    test("Back returns to the very cell, with its panels and scrolling", async (t) => {
      const tab = await desk.openScores(t);
      await tab.page.setViewport({ width: 360, height: 600 });
      await tab.page.click("#settings summary");
      await openSection(tab, "by-type");
      const cell = "#table-by-type tbody tr:nth-child(15) td:last-child button";
      await tab.page.focus(cell.replace("15", "14"));
      await tab.press("ArrowDown");
      const before = await scrolling(tab, "#table-by-type");
      assert.ok(!before.includes(0), `${before}`);
      await tab.act(() => tab.press("Enter"));
      assert.ok(await tab.sees("#found .text"), "a sentence is in view, below the filters");
      const found = await tab.text("#found-count");

      await tab.travel();
      assert.ok(await tab.hasFocus(cell));
      assert.ok(await tab.page.$("#settings[open]"));
      const after = await scrolling(tab, "#table-by-type");
      const moved = after.filter((pixels, i) => Math.abs(pixels - before[i]) > 1); // Firefox rounds a fraction either way
      assert.deepEqual(moved, []);
      await tab.travel(1);
      assert.equal(await tab.text("#found-count"), found);
    });

    test("a tab is marked before Go has answered, and Back moves the mark again", async (t) => {
      const tab = await desk.openScores(t);
      const underlined = (/** @type {string} */ click) =>
        tab.page.$$eval(
          ".bar-top .tabs button",
          (tabs, click) => {
            tabs.find((one) => one.dataset.value === click)?.click();
            const marked = tabs.filter((one) => getComputedStyle(one).borderBottomColor !== "rgba(0, 0, 0, 0)");
            return marked.map((one) => one.dataset.value);
          },
          click,
        );
      await tab.act(async () => assert.deepEqual(await underlined("errors"), ["errors"]));
      await tab.travel();
      assert.deepEqual(await underlined(""), ["scores"]);
    });

    test("one press of Back leaves several pages of sentences", async (t) => {
      const tab = await desk.openScores(t);
      await tab.click("#table-ranking tbody tr:last-child td button");
      for (const _ of [1, 2]) await tab.click("#next-page");
      assert.ok((await tab.hasFocus("#found li")) && (await tab.sees("#found li .text")));
      await tab.travel();
      assert.ok(await tab.page.$("main[data-screen=scores]"));
    });

    test("Back returns to a confusion cell and then to a search, which no address or entry holds", async (t) => {
      const tab = await desk.openScores(t);
      await tab.go("errors");
      await tab.type("#search", "Tasha");
      await tab.page.waitForSelector("body[aria-busy=false] main[data-place*=Tasha] .searched");
      const found = await tab.text("#found-count");
      assert.equal(tab.page.url(), pageFile.href);
      assert.doesNotMatch(await tab.page.evaluate(() => JSON.stringify(history.state)), /tasha/i);

      const [kinds, cell] = ["[data-action=errors-tab][data-value=kinds]", "#table-confusion-1 td button"];
      await tab.click(kinds);
      assert.ok(await tab.hasFocus(kinds));
      await tab.click(cell);
      assert.notEqual(await tab.text("#found-count"), found);
      await tab.travel();
      assert.ok((await tab.hasFocus(cell)) && (await tab.sees(cell)));
      await tab.travel();
      assert.equal(await tab.text("#found-count"), found);
      assert.equal(await tab.page.$eval("input#search", (field) => field.value), "Tasha");
    });

    test("a cell of Table 3 is a few keys away, and Back undoes a contents link", async (t) => {
      const tab = await desk.openScores(t);
      await openSection(tab, "by-type");
      for (const key of /** @type {const} */ (["Tab", "Tab", "Tab", "Tab", "ArrowDown", "ArrowRight"]))
        await tab.press(key);
      assert.ok(await tab.hasFocus("#table-by-type tbody tr:nth-child(2) td:nth-child(3) button"));
      await tab.press("Tab");
      assert.equal(await tab.page.$("#table-by-type :focus"), null);

      await tab.go("data");
      const link = ".contents [href='#detected']";
      await tab.page.focus(link);
      await tab.press("Enter");
      assert.ok(await tab.sees("#detected h2"));
      await tab.travel();
      assert.ok((await tab.hasFocus(link)) && (await tab.sees("h1")));
      assert.equal(tab.page.url(), pageFile.href);
    });

    test("a message is in view wherever the user is, and stays until it is dismissed", async (t) => {
      const tab = await desk.openScores(t);
      await openSection(tab, "by-source");
      await tab.page.$eval("#table-by-source", (table) => table.scrollIntoView());
      await tab.add("#predictions", desk.write("short.conll", "Mira O\n"));
      assert.ok((await tab.sees("#banners .banner")) && (await tab.sees("#table-by-source table")));
      await tab.go("errors");
      assert.match(await tab.text("#banners"), /short\.conll/);
      await tab.click("#banners .dismiss");
      assert.equal(await tab.text("#banners"), "");
    });

    test("Copy says what the clipboard did, and keeps what was typed", async (t) => {
      const tab = await desk.openScores(t);
      await tab.page.click("#settings summary");
      await tab.type("#settings [name=map]", "GPE=LOC");
      const copy = "#table-ranking [data-action=copy]";
      await tab.page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text }");
      await tab.click(copy);
      assert.equal(await tab.text(".dock"), "Copied.");
      assert.match(String(await tab.page.evaluate("copied")), /\| spacy-en/);
      await tab.page.evaluate("navigator.clipboard.writeText = () => Promise.reject(new Error())");
      await tab.saved("copied.txt", () => tab.click(copy));
      assert.match(await tab.text(".dock"), /^The browser refused the clipboard/);
      assert.equal(await tab.page.$eval("#settings input[name=map]", (field) => field.value), "GPE=LOC");
    });
  });
}
