import assert from "node:assert/strict";
import { test } from "node:test";

import { compressedSize } from "../scripts/size";
import { visiting } from "./support/harness";

test("the page is under 1 MB compressed", () => {
  assert.ok(compressedSize() < 1_000_000, `${compressedSize()} bytes`);
});

visiting("Tab leads through every control, and arrows change the view", async (visit) => {
  const reached = [];
  for (let step = 0; step < 10; step++) {
    await visit.press("Tab");
    const focused = visit.page.locator(":focus");
    reached.push(await focused.evaluate((it) => it.id || it.role || it.getAttribute("name")));
  }
  const controls = "examples open link version compat textbox view save-view save-blob output";
  assert.deepEqual(reached, controls.split(" "));
  await visit.press("Shift+Tab", "Shift+Tab", "Shift+Tab", "ArrowRight");
  assert.match(await visit.page.locator("#output").innerText(), /^ RootElements/);
});

visiting("only the examples of mistakes have any", async (visit) => {
  const titles = await visit.page.locator("#examples option:enabled").allTextContents();
  const mistaken = [];
  for (const title of titles) {
    await visit.choose("Examples", title);
    if ((await visit.problems()).length > 0) mistaken.push(title);
  }
  assert.deepEqual(mistaken, ["A shader that does not fit", "Bare text with mistakes"]);
});

visiting(
  "nothing is wider than a phone",
  async (visit) => {
    await visit.choose("Examples", "A shader that does not fit");
    for (const view of ["Bytes", "C++", "Picture"]) {
      await visit.view(view);
      assert.equal(await visit.page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
    await visit.screenshot("narrow");
  },
  { viewport: { width: 360, height: 720 } },
);

visiting("a compiler that stops is started again, and loses no typing", async (visit) => {
  await visit.page.workers()[0]?.evaluate("JSON.parse = () => { throw new Error('broken') }; 0");
  await visit.view("Dump");
  assert.match(await visit.page.locator("#summary").innerText(), /^Not checked: .*broken/);
  assert.match(await visit.view("JSON"), /"version"/);
  assert.match(await visit.text(), /BLUR_RS/);
});
