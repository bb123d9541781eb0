// What a lawyer does with the page, at a desk and on a phone.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { find, folder, lexgraph, names, onEachScreen, painted, report, rows } from "./browser.js";

/** A report of some texts, each given by its file's name. */
function reportOf(name, texts) {
  const source = join(folder, `${name}-texts`);
  mkdirSync(source);
  for (const [file, text] of Object.entries(texts)) writeFileSync(join(source, file), text);
  return report(name, source);
}

const cases = report("cases", "fixtures");
const act = report("act", "examples/act.txt", "--level", "paragraph");
const leases = reportOf("leases", {
  "shop.txt": "The tenant pays the tax on the shop. The tenant pays the tax each year. The roof is sound.",
  "farm.txt": "The tenant pays the tax on the farm. The tenant pays the tax in spring. The well is dry.",
});
const hearsay = reportOf("hearsay", {
  "late.txt":
    "Reed v. Stone, 300 U.S. 10 (1937)\n\nThe appellant relies on Holt v. Marsh, 5 U.S. 201 (1803), " +
    "overruled by Lane v. Field, 200 U.S. 1 (1906). We affirm.",
});
const large = join(folder, "large.html");
const edges = Array.from({ length: 3000 }, (_, node) => `n${node + 1} n${Math.floor(Math.sqrt(node) / 2)}\n`);
writeFileSync(join(folder, "large.edges"), edges.join(""));
lexgraph("export", join(folder, "large.edges"), "--max-nodes", "2500", "-o", large);

const BETTS = "#Network?case=betts-v-brady";
const heading = (view, text) => view.locator(".card h2", { hasText: text }).waitFor();
const status = (view) => view.locator(".status").innerText();
const years = (texts) => texts.map((text) => Number(/\((\d{4})\)/.exec(text)[1]));
const citing = (view) => view.locator('.card h3:has-text("Cited by") + ul > li > .link').allInnerTexts();
const hash = (page) => page.evaluate(() => location.hash);

onEachScreen("Back returns to the last case, and then to the overview", cases, "", async (page, view) => {
  await view.getByRole("button", { name: "Betts v. Brady" }).first().click();
  await view.locator(".warning .link").click();
  await heading(view, "Gideon");
  await page.evaluate(() => history.back());
  await heading(view, "Betts");
  assert.equal(await hash(page), BETTS);
  await page.getByRole("link", { name: "Table" }).click();
  await page.getByRole("link", { name: "Network" }).click();
  await heading(view, "Betts");
  await page.evaluate(() => history.go(-3));
  await view.getByText("Most cited").waitFor();
});

onEachScreen("a reload keeps the case and the filters", cases, "#Network", async (page, view) => {
  await view.locator(".groups button").first().click();
  await view.getByRole("slider").fill("1965");
  await view.getByRole("checkbox", { name: /^followed/ }).uncheck();
  await find(view, (await names(page))[0]);
  const before = await view.innerText();
  assert.match(await hash(page), /^#Network\?case=.+&year=1965&community=1&hide=followed$/);
  await page.reload();
  await heading(view, "v.");
  assert.equal(await view.innerText(), before);
  assert.equal(await view.getByRole("checkbox", { name: /^followed/ }).isChecked(), false);
});

onEachScreen(
  "an address that names nothing opens the whole network",
  cases,
  "#Network?case=%3Cb%3E%&year=x&community=99",
  async (_, view) => {
    assert.equal(await status(view), "66 cases and 122 citations.");
    assert.equal(await view.locator(".card").isVisible(), false);
  },
);

onEachScreen("the search, the card and the counts obey the year", cases, BETTS, async (page, view) => {
  const all = await citing(view);
  await view.getByRole("slider").fill("1961");
  const early = all.filter((name) => years([name])[0] <= 1961);
  assert.ok(early.length < all.length);
  assert.deepEqual(await citing(view), early);
  assert.match(await view.locator(".warning").innerText(), /Gideon.*, after 1961/);
  assert.match(await view.locator("label", { hasText: "overruled" }).innerText(), /\s2$/);
  await view.getByRole("searchbox").fill("betts");
  assert.match(await view.locator(".matches").innerText(), new RegExp(`316 U.S. 455 · cited by ${early.length}`));

  await view.getByRole("slider").fill("1928");
  assert.equal(await view.locator(".card").isVisible(), false);
  assert.match(await view.locator(".matches").innerText(), /^The year or the layers hide 1 matching case/);
  assert.doesNotMatch((await names(page)).join(), /Betts/);
});

onEachScreen("the search and the card obey the layers", cases, `${BETTS}&hide=cited`, async (_, view) => {
  assert.deepEqual(await citing(view), ["Gideon v. Wainwright (1963)"]);
  await view.getByRole("searchbox").fill("korematsu");
  assert.equal(await view.locator(".matches .link").count(), 0);
  await view.locator(".matches").getByRole("button", { name: "Show everything" }).click();
  assert.match(await view.locator(".matches .link").innerText(), /^Korematsu/);
});

onEachScreen("a warning has its source and sentence, and says who fell", cases, BETTS, async (_, view) => {
  assert.match(await view.locator(".warning blockquote").innerText(), /Betts.*overrule|overrule.*Betts/i);
  assert.equal(
    await view.locator(".card li", { hasText: "Gideon" }).locator(".badge").first().innerText(),
    "overruled this case",
  );
  await view.locator(".warning").getByRole("button", { name: "Gideon v. Wainwright (1963)" }).click();
  assert.equal(await view.getByText("overruled by this case").count(), 1);
  await find(view, "weeks");
  const order = years(await citing(view));
  assert.ok(new Set(order).size > 3);
  assert.deepEqual(order, order.toSorted());
});

onEachScreen("a reported overruling leads to the report", hearsay, "#Network", async (_, view) => {
  await find(view, "holt");
  assert.match(
    await view.locator(".warning").innerText(),
    /^Reported as OVERRULED in\s+Reed v\. Stone[^]*overruled by Lane/,
  );
});

onEachScreen("the largest nodes of a large network are named", large, "", async (page, view) => {
  const named = await names(page);
  for (const name of ["n24", "n25", "n26"]) assert.ok(named.includes(name), `${name} is not in ${named}`);
  assert.match(await status(view), /the 2,500 most important of 3,001/);
});

onEachScreen("a saved picture is sharp, whole at once, and has its key", large, "", async (page, view) => {
  // The link is caught, since not every browser lets a test have its downloads.
  await page.evaluate(
    () =>
      (HTMLAnchorElement.prototype.click = function () {
        window.saved = this.download;
      }),
  );
  const save = () =>
    view.getByRole("button", { name: "Save picture" }).evaluate((button) => {
      button.click();
      const { width, height, texts } = window.lastLettered;
      return { width, height, texts, picture: window.lastLettered.toDataURL() };
    });
  const { width, height, texts, picture } = await save();
  assert.ok(Math.max(width, height) >= 3000);
  assert.match(texts.join(" "), /n26 .*large\.edges: 2,500 nodes.*most important.*Larger: .*Colours: /);
  await painted(page);
  assert.ok((await save()).picture === picture);
  assert.equal(await (await page.waitForFunction(() => window.saved)).jsonValue(), "network.png");
});

onEachScreen("a community has a way back to all", cases, "#Network?community=2", async (_, view) => {
  assert.match(await status(view), /Only the community of/);
  await view.getByRole("button", { name: "All communities" }).click();
  assert.equal(await status(view), "66 cases and 122 citations.");
});

onEachScreen("the canvas is never blank", cases, "#Network", async (page, view) => {
  for (const box of await view.getByRole("checkbox").all()) await box.uncheck();
  assert.equal(await status(view), "26 cases and 0 citations.");
  await view.locator("canvas").evaluate((canvas) => {
    for (let press = 0; press < 40; press++) canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
  });
  assert.deepEqual(await names(page), []);
  await view.getByRole("button", { name: "Show everything" }).click();
  assert.ok((await names(page)).length > 5);
  assert.equal(await view.locator(".empty").isVisible(), false);
});

onEachScreen(
  "the keyboard reaches a card, which comes into view, and leaves it",
  cases,
  "#Network",
  async (page, view) => {
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.innerText);
    await view.getByRole("searchbox").fill("united states");
    const found = await view.locator(".matches .link").allInnerTexts();
    for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
    assert.equal(await focused(), found[1]);
    await page.keyboard.press("Enter");
    assert.equal(await focused(), "Card");
    assert.ok(found[1].startsWith(await view.locator(".card h2").innerText()));
    const { y } = await view.locator(".card h2").boundingBox();
    assert.ok(y > 0 && y < page.viewportSize().height / 2, `the heading is at ${y}`);
    await page.keyboard.press("Escape");
    assert.equal(await view.locator(".card").isVisible(), false);
    assert.equal(await focused(), "Find a case");
  },
);

onEachScreen("a term is found in any form, and another word gets a command", leases, "#Terms", async (_, view) => {
  await find(view, "Taxes");
  assert.equal(await view.locator(".card h2").innerText(), "tax");
  await view.getByRole("searchbox").fill("roof");
  assert.equal(await view.locator("code").innerText(), "lexgraph search SOURCE --for 'roof'");
});

const clauses = Array.from({ length: 1234 }, (_, at) => `The tenant pays the tax on plot ${at} promptly.`);
onEachScreen(
  "a term's counts are exact, and its sentences differ",
  reportOf("plots", { "plots.txt": clauses.join(" ") }),
  "#Terms?term=tax",
  async (_, view) => {
    const sentences = await view.locator(".card blockquote").allInnerTexts();
    assert.ok(sentences.length > 1);
    assert.equal(new Set(sentences).size, sentences.length);
    assert.equal(await view.locator(".card .badge").first().innerText(), "1,234 sentences");
  },
);

onEachScreen("the table filters on what it shows, and explains it", cases, "#Table", async (page, view) => {
  for (const query of ["1963", "316 U.S. 455", "counsel"]) {
    await view.getByRole("searchbox").fill(query);
    const shown = await view.locator("tbody tr").allInnerTexts();
    assert.ok(shown.length > 0 && shown.every((row) => row.includes(query)), `${query}: ${shown}`);
  }
  await view.getByRole("button", { name: "citation", exact: true }).click();
  const before = await view.innerText();
  await page.reload();
  assert.equal(await view.innerText(), before);
  await view.getByText("What the measures mean").click();
  assert.deepEqual(await view.locator("dt").allInnerTexts(), (await view.locator("th").allInnerTexts()).slice(3));
});

onEachScreen("recitals are searched, and the open one is in the address", act, "#Recitals", async (page, view) => {
  await view.getByRole("searchbox").fill("armed forces");
  const found = await view.locator(".row:visible").allInnerTexts();
  assert.deepEqual(
    found.map((row) => /^\w+ \d+/.exec(row)[0]),
    ["Recital 2", "Article 1", "Article 1"],
  );
  await find(view, "recital 12");
  await page.reload();
  assert.equal(await view.locator("h2").first().innerText(), "Recital 12");
  assert.equal(await view.locator(".row:visible").count(), 1);
});

onEachScreen(
  "an article shows the links of its paragraphs, as predicted",
  act,
  "#Recitals?part=A4",
  async (_, view) => {
    const links = rows("links", "examples/act.txt", "--level", "paragraph").filter((link) =>
      link.target.startsWith("A4."),
    );
    assert.ok(links.length > 0);
    const shown = await view.locator("article h2").allInnerTexts();
    for (const { source } of links) assert.ok(shown.includes(`Recital ${source.slice(1)}`));
    assert.match(await view.locator("article").first().innerText(), /Article 4\(\d\) · explains \(predicted\)/);
  },
);

onEachScreen("an act's page has the act's name", act, "", async (page) => {
  assert.equal(await page.locator("h1").innerText(), "Regulation (EU) 2099/1");
});

onEachScreen("cases are read, not held, and estimates say so", cases, "", async (page, view) => {
  assert.match(await view.innerText(), /cases read\s+26/);
  assert.doesNotMatch(await view.innerText(), /\bheld\b/);
  await view.getByRole("button", { name: "Betts v. Brady" }).first().click();
  assert.match(await view.innerText(), /similar cases, as estimated[^]*treatment of the case is predicted/i);
  await view.getByRole("searchbox").fill("v");
  assert.match(await view.locator(".matches").innerText(), /The first 8 of \d+ matches/);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

onEachScreen("texts without citations say so, and are not called cases", leases, "", async (page, view) => {
  assert.match(await view.innerText(), /No citations of cases were found/);
  assert.doesNotMatch((await view.innerText()).replace("citations of cases", ""), /\bcases?\b/);
  await page.getByRole("link", { name: "Network" }).click();
  assert.equal(await status(view), "2 documents and 0 citations. No citations of cases were found.");
});

const spelt = reportOf("spelt", {
  "a.txt": "KUDŁA & SONS RAILWAY COMPANY v. UNITED STATES\n\n5 U.S. 137 (1803)\n\nSee Holt v. Marsh, 4 U.S. 10 (1800).",
});

onEachScreen("A case is found as a lawyer would name it", spelt, "#Network", async (page, view) => {
  for (const query of ["Kudla and Sons Ry. Co. vs U.S.", "1 Cranch 137", "5 U.S. at 140", "Kudla, 5 U.S. 137, 140"]) {
    await view.getByRole("searchbox").fill(query);
    assert.match(await view.locator(".matches .link").first().innerText(), /^Kudła/i, query);
  }
});
