// The network, the table and the recitals agree with the command line.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folder, lexgraph, painted, report, rows, visit } from "./browser.js";

/** The pairs that `export` gives for the fixtures. */
function pairs(...options) {
  return new Set(rows("export", "fixtures", ...options).map((row) => `${row.source} ${row.target}`)).size;
}

const fixtures = report("fixtures", "fixtures");

test("a search finds a case, whose card quotes what overruled it", () =>
  visit(fixtures, async (page, view) => {
    assert.match(await view.innerText(), /26\s+documents/);
    await page.getByRole("link", { name: "Network" }).click();
    await view.getByRole("searchbox").fill("316 us 455");
    await page.keyboard.press("Enter");
    const card = view.locator(".card");
    assert.match(await card.innerText(), /^×\s+Betts v\. Brady \(1942\)[^]*OVERRULED by Gideon[^]*similar cases/i);
    assert.match(await card.locator("blockquote").first().innerText(), /overrule/i);
    assert.equal(await card.getByRole("img", { name: "Place by authority" }).count(), 1);

    // The search left the case in the middle, where a click finds it again.
    await card.getByRole("button", { name: "Close" }).click();
    await painted(page);
    await view.locator("canvas").click();
    assert.equal(await card.locator("h2").innerText(), "Betts v. Brady (1942)");
  }));

test("the slider and the switches leave the edges that the command line gives", () =>
  visit(fixtures, async (page, view) => {
    await page.getByRole("link", { name: "Network" }).click();
    const edges = async () => Number(/(\d+) citations?/.exec(await view.locator(".status").innerText())[1]);
    const pictures = [await painted(page)];
    assert.equal(await edges(), pairs());
    await view.getByRole("slider").fill("1950");
    assert.equal(await edges(), pairs("--as-of", "1950"));
    pictures.push(await painted(page));
    await view.getByRole("slider").press("End");
    await view.getByRole("checkbox", { name: /^cited/ }).uncheck();
    assert.equal(await edges(), pairs("--layer", "applied,followed,distinguished,overruled"));
    pictures.push(await painted(page));
    await page.mouse.move(700, 400);
    await page.mouse.wheel(0, -200);
    pictures.push(await painted(page));
    await page.mouse.down();
    await page.mouse.move(800, 450);
    await page.mouse.up();
    assert.equal(new Set([...pictures, await painted(page)]).size, 5);
  }));

test("the table sorts, and a word of the cloud opens its term", () =>
  visit(fixtures, async (page, view) => {
    await page.getByRole("link", { name: "Table" }).click();
    await view.getByRole("button", { name: "out_degree" }).click();
    const leader = JSON.parse(lexgraph("rank", "fixtures", "--by", "out_degree", "--format", "jsonl").split("\n")[0]);
    assert.equal(await view.locator("td").first().innerText(), `${leader.label} (${leader.year})`);
    await page.getByRole("link", { name: "Cloud" }).click();
    const word = await view
      .locator("text")
      .first()
      .evaluate((element) => element.firstChild.textContent);
    await view.locator("text").first().click();
    assert.equal(await view.locator(".card h2").innerText(), word);
  }));

for (const level of ["article", "paragraph"])
  test(`a recital stands beside each ${level} that links finds`, () =>
    visit(report(level, "examples/act.txt", "--level", level), async (page, view) => {
      const link = JSON.parse(
        lexgraph("links", "examples/act.txt", "--level", level, "--format", "jsonl").split("\n")[0],
      );
      await page.getByRole("link", { name: "Recitals" }).click();
      await view
        .getByRole("button", { name: `Recital ${link.source.slice(1)} ` })
        .first()
        .click();
      assert.match(
        (await view.locator("article h2").allInnerTexts()).join("\n"),
        new RegExp(`Article ${parseInt(link.target.slice(1))}\\b`),
      );
    }));

test("names and sentences stay text", async () => {
  const name = "</script><img src=x> & <!-- @@data@@";
  const text = `It is so, <b>as</b> </script> was said in Holt v. Marsh, 5 U.S. 201 (1803), and we agree.`;
  const source = join(folder, "<i>@@data@@.jsonl");
  writeFileSync(source, JSON.stringify({ id: "a", name, text }));
  lexgraph("export", source, "-o", join(folder, "alone.html"));
  await visit(join(folder, "alone.html"), async (page, view) => {
    await view.getByRole("searchbox").fill("img");
    await page.keyboard.press("Enter");
    assert.equal(await view.locator(".card h2").innerText(), name);
    assert.equal(await view.locator("blockquote").innerText(), text);
    assert.equal(await page.locator("h1").innerText(), "<i>@@data@@.jsonl");
    assert.equal(await page.locator("img, i, .card b, nav a").count(), 0);
  });
});

test("a network past the limit is cut, and says so", async () => {
  const edges = Array.from({ length: 6000 }, (_, node) => `${node + 1} ${Math.floor(Math.sqrt(node))}\n`);
  writeFileSync(join(folder, "large.edges"), edges.join(""));
  lexgraph("export", join(folder, "large.edges"), "--max-nodes", "5000", "-o", join(folder, "large.html"));
  await visit(join(folder, "large.html"), async (page, view) => {
    assert.match(await view.locator(".status").innerText(), /^5,000 nodes.*the 5,000 most important of 6,001 nodes/);
    await painted(page);
  });
});
