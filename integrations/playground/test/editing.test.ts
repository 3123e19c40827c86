import assert from "node:assert/strict";

import { rootsig, visiting } from "./support/harness";

visiting("a signature is typed key by key, with completion", async (visit) => {
  await visit.paste("");
  await visit.type('#define RS "Descr');
  await visit.accept("DescriptorTable");
  await visit.type("SRV(t0), visibility = ");
  await visit.page.getByRole("option", { name: "SHADER_VISIBILITY_ALL" }).waitFor();
  await visit.screenshot("completion");
  await visit.type("pixel");
  await visit.accept("SHADER_VISIBILITY_PIXEL");
  await visit.type(')"');
  assert.equal(
    await visit.text(),
    '#define RS "DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_PIXEL)"',
  );
  assert.deepEqual(await visit.problems(), []);
  assert.match(await visit.view("Dump"), /DescriptorTable\(numClauses = 1, visibility = Pixel\)/);
});

visiting(
  "an argument's name leads to its values, and Enter after a comma ends the line",
  async (visit) => {
    await visit.paste("");
    await visit.type("CBV(b0, vis");
    await visit.accept("visibility");
    await visit.accept("SHADER_VISIBILITY_ALL");
    await visit.type("),");
    await visit.page.waitForTimeout(400);
    await visit.press("Enter");
    assert.equal(await visit.text(), "CBV(b0, visibility = SHADER_VISIBILITY_ALL),\n");
  },
);

visiting("a mistake is underlined after any characters, and fixed by keyboard", async (visit) => {
  const source = (word: string) => `// größe 😀\n#define RS "CBV(b0, ${word} = 1)"`;
  await visit.paste(source("spcae"));
  assert.equal(await visit.page.locator(".cm-lintRange-error").innerText(), "spcae");
  await visit.press("F8", "Control+.");
  assert.equal(await visit.text(), source("space"));
  assert.deepEqual(await visit.problems(), []);
});

visiting("a shader that does not fit its signature is fixed from the list", async (visit) => {
  await visit.choose("Examples", "A shader that does not fit");
  assert.equal((await visit.problems()).length, 2);
  await visit.screenshot("binding-errors");
  for (let left = 2; left > 0; left--) {
    await visit.page.locator(".fixes button").first().click();
    await visit.settled();
  }
  assert.deepEqual(await visit.problems(), []);
  assert.match((await visit.wordsInPicture()).join(), /emissive/);
});

visiting("hover tells where a resource is bound, by mouse or by keyboard", async (visit) => {
  const hover = visit.page.locator(".hover");
  await visit.page.locator(".element", { hasText: "RootConstants" }).hover();
  assert.match(await hover.innerText(), /RootConstants/);
  await visit.paste(
    '[RootSignature("DescriptorTable(SRV(t0, numDescriptors = 4))")] void main() {}',
  );
  await visit.type("\nTexture2D albedo : register(t3);");
  await visit.page.mouse.move(0, 0);
  await visit.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "Control+i");
  assert.match(await hover.innerText(), /Parameter 0, offset 3/);
  await visit.screenshot("hover");
  await visit.press("Escape");
  await hover.waitFor({ state: "detached" });
});

visiting("a double click makes one fix", async (visit) => {
  await visit.paste("CBV(b0, spcae = 1), CBV(b1, spcae = 1)");
  // The next fix may be under the pointer by the second click, which Playwright cannot make in Firefox.
  for (const detail of [1, 2]) {
    await visit.page.locator(".fixes button").first().dispatchEvent("click", { detail });
    await visit.settled();
  }
  assert.equal(await visit.text(), "CBV(b0, space = 1), CBV(b1, spcae = 1)");
});

visiting("F8 reaches a problem inside another", async (visit) => {
  await visit.paste("SRV(t0), SRV(t0, flags = DATA_STATIK), CBV(b0, spcae = 1)");
  const reached = [];
  for (let step = 0; step < 4; step++) {
    await visit.press("F8");
    reached.push(await visit.page.evaluate(() => String(getSelection())));
  }
  const outer = "SRV(t0, flags = DATA_STATIK)";
  assert.deepEqual(reached, [outer, "DATA_STATIK", "spcae", outer]);
});

visiting("a missing header stops only a signature that needs it", async (visit) => {
  await visit.paste('#include "common.hlsli"\n#define RS "CBV(b7)"');
  assert.deepEqual(await visit.problems(), ["warning[missing-include]"]);
  assert.match(await visit.page.locator("#problems").innerText(), /paste the header in/);
  assert.match((await visit.wordsInPicture()).join(), /b7/);
  assert.deepEqual((await visit.download("Save blob")).bytes, rootsig("compile - -o -", "CBV(b7)"));
  await visit.paste('#include "common.hlsli"\n#define RS "CBV(b0), " COMMON');
  assert.match(await visit.page.locator("#failure").innerText(), /common\.hlsli/);
});

visiting("no message names what the page does not have", async (visit) => {
  const shader = "Texture2D a : register(t0);\nfloat4 main() : SV_Target { return a.Load(0); }";
  const byModel = '#if __SHADER_TARGET_MAJOR > 5\n"CBV(b0)"\n#else\n"CBV(b1)"\n#endif';
  for (const text of [
    '#include "a.hlsli"\n#define RS "CBV(b0), " MORE',
    `#define RS "CBV(b0)"\n${shader}`,
    `[RootSignature(\n${byModel}\n)] void main() {}`,
    "CBV(b0)",
  ]) {
    await visit.paste(text);
    await visit.view("C++");
    assert.notDeepEqual(await visit.problems(), [], text);
    const said = await visit.page.locator("#problems, #failure, #output").allInnerTexts();
    assert.doesNotMatch(said.join(), /folder|playground| profile|toml|from a shader/i);
  }
});

visiting("a reload keeps the text and the options", async (visit) => {
  await visit.paste("CBV(b7)");
  await visit.choose("Version", "1.0");
  await visit.view("JSON");
  await visit.reload();
  assert.equal(await visit.text(), "CBV(b7)");
  assert.equal(JSON.parse(await visit.page.locator("#output").innerText()).version, "1.0");
});

visiting("a huge text is kept, and said to be unchecked", async (visit) => {
  await visit.paste(`${"// sixteen chars\n".repeat(65536)}CBV(b0)`);
  const summary = await visit.page.locator("#summary").innerText();
  assert.equal(summary, "Not checked: the text is over the limit of 1 MiB");
  assert.match(await visit.text(), /CBV\(b0\)$/);
});

visiting("text that nests without end is an error, not a crash", async (visit) => {
  const macros = `#define F(x) x\n[RootSignature(${"F(".repeat(5000)}"CBV(b0)"${")".repeat(5000)})]`;
  for (const text of ["DescriptorTable(".repeat(5000), `#if ${"(".repeat(5000)}\n#endif`, macros]) {
    await visit.paste(`${text}\nvoid main() {}`);
    assert.match(await visit.page.locator("#summary").innerText(), /^\d+ problem/);
  }
});
