import assert from "node:assert/strict";
import { test } from "node:test";

import { compressedSize } from "../scripts/size";
import { visiting } from "./support/harness";

test("the page is under 1.2 MB compressed", () => {
  assert.ok(compressedSize() < 1_200_000, `${compressedSize()} bytes`);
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
    await visit.choose("Version", "1.0");
    await visit.choose("Examples", title);
    if ((await visit.problems()).length > 0) mistaken.push(title);
  }
  assert.deepEqual(mistaken, ["A shader that does not fit", "Bare text with mistakes"]);
});

visiting(
  "nothing is wider than a phone, and a notice is in sight",
  async (visit) => {
    await visit.choose("Examples", "A shader that does not fit");
    for (const view of ["Bytes", "C++", "Picture"]) {
      await visit.view(view);
      assert.ok(
        await visit.page.locator("html").evaluate((it) => it.scrollWidth <= it.clientWidth),
        view,
      );
    }
    await visit.screenshot("narrow");
    await visit.page.locator("footer").scrollIntoViewIfNeeded();
    await visit.drop("empty.hlsl", "");
    assert.equal(
      await visit.page.locator("#notice").evaluate((it) => it.getBoundingClientRect().top),
      0,
    );
  },
  { viewport: { width: 360, height: 720 } },
);

visiting("an example can be picked again", async (visit) => {
  const menu = visit.page.locator("#examples");
  await menu.focus();
  await visit.press("ArrowDown", "ArrowDown");
  assert.equal(await menu.inputValue(), "A shader that does not fit");
  await visit.paste("CBV(b0)");
  assert.equal(await menu.inputValue(), "");
});

visiting("the footer names a Mac's keys there", async (visit) => {
  assert.match(await visit.page.locator("#keys").innerText(), /Ctrl\+I.*Ctrl\+\./);
  await visit.page.addInitScript(
    'Object.defineProperty(navigator, "platform", { value: "MacIntel" })',
  );
  await visit.reload();
  assert.match(await visit.page.locator("#keys").innerText(), /^Ctrl\+Space.*⌘I.*⌘\./);
});

visiting("a compiler that stops is started again, and loses no typing", async (visit) => {
  // The next question is one that the worker throws at.
  await visit.page.evaluate(`{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (question) {
      Worker.prototype.postMessage = post;
      this.postMessage({ ...question, call: "unknown" });
    };
  }; 0`);
  await visit.view("Dump");
  assert.match(
    await visit.page.locator("#summary").innerText(),
    /^Not checked: the compiler stopped/,
  );
  assert.match(await visit.view("JSON"), /"version"/);
  assert.match(await visit.text(), /BLUR_RS/);
});
