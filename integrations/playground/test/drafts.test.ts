// Nothing that replaces the text loses it.

import assert from "node:assert/strict";

import { rootsig, visiting } from "./support/harness";
import { Visit } from "./support/visit";

const OPENERS: Record<string, (visit: Visit) => Promise<unknown>> = {
  "a file": (visit) => visit.drop("new.bin", rootsig("compile - -T 1.2 -o -", "SRV(t3)")),
  "an example": (visit) => visit.choose("Examples", "Bindless tables"),
  "a link": (visit) => visit.follow("#version=1.1&compat=dxc&text=eJxzdgrTSDLXBAAHcwHG", "b7"),
};

for (const [name, open] of Object.entries(OPENERS)) {
  visiting(
    `Undo brings back the text and its options after ${name} and a reload`,
    async (visit) => {
      await visit.paste("UAV(u1)");
      await visit.choose("Version", "1.0");
      await open(visit);
      const opened = await visit.text();
      await visit.reload();
      assert.equal(await visit.text(), opened);
      await visit.click("Undo");
      assert.equal(await visit.text(), "UAV(u1)");
      const blob = rootsig("compile - -T 1.0 -o -", "UAV(u1)");
      assert.deepEqual(await visit.download("Save blob"), { name: "signature.bin", bytes: blob });
      await visit.reload();
      await visit.click("Redo");
      assert.equal(await visit.text(), opened);
    },
  );
}

visiting("Undo goes through the edits of each text in turn", async (visit) => {
  assert.ok(await visit.page.getByRole("button", { name: "Undo" }).isDisabled());
  await visit.paste("CBV(b1)");
  await visit.drop("a.rootsig", "CBV(b2)");
  await visit.press("Delete");
  for (const text of ["CBV(b2)", "CBV(b1)", ""]) {
    await visit.press("Control+z");
    assert.equal(await visit.text(), text);
  }
  await visit.press("Control+y", "Control+Shift+Z");
  assert.equal(await visit.text(), "CBV(b2)");
});

visiting("a draft that was stored goes on opening", async (visit) => {
  const options = { version: "1.0", compat: "dxc", view: "json", signature: "B" };
  const text = '#define A "CBV(b0)"\n#define B "CBV(b7)"';
  await visit.page.evaluate(
    (draft) => sessionStorage.setItem("rootsig-draft", draft),
    JSON.stringify({ text, options }),
  );
  await visit.reload();
  assert.equal(await visit.text(), text);
  const json = rootsig("dump - -E B -T 1.0 --compat dxc --format json", text);
  assert.deepEqual(await visit.download("Save view"), { name: "B.json", bytes: json });
});

visiting("long files do not crowd the typing out of storage", async (visit) => {
  await visit.paste("CBV(b7)");
  // As JSON, each of these characters takes six.
  const long = (name: string): string => `/* ${name}\n${`${"\x01".repeat(999)}\n`.repeat(400)}*/`;
  for (const name of ["a.hlsl", "b.hlsl", "c.hlsl"]) await visit.drop(name, long(name));
  assert.match(await visit.page.locator("#warning").innerText(), /no room/);
  await visit.reload();
  const undo = visit.page.getByRole("button", { name: "Undo" });
  while (await undo.isEnabled()) await visit.click("Undo");
  assert.equal(await visit.text(), "CBV(b7)");
});

visiting("the page works without storage, and says what a reload would lose", async (visit) => {
  await visit.page.addInitScript(
    'Object.defineProperty(window, "sessionStorage", { get() { throw new Error("blocked") } })',
  );
  await visit.reload();
  await visit.paste("CBV(b7)");
  assert.match((await visit.wordsInPicture()).join(), /b7/);
  assert.match(await visit.page.locator("#warning").innerText(), /a reload would lose it/);
  assert.match(await visit.drop("a.rootsig", "CBV(b2)"), /^Opened/);
  await visit.click("Undo");
  assert.equal(await visit.text(), "CBV(b7)");
});
