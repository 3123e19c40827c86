import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { at } from "../scripts/paths";
import { rootsig, visiting } from "./support/harness";

const fixture = (path: string) => readFileSync(at(`../../fixtures/${path}`));

visiting("a blob or a C header opens as source that gives the same bytes", async (visit) => {
  for (const [version, emit, name] of [
    ["1.0", "container", "old.bin"],
    ["1.2", "c", "new.h"],
  ] as const) {
    const compile = `compile fixtures/blur.hlsl --target ${version} -o -`;
    assert.match(await visit.drop(name, rootsig(`${compile} --emit ${emit}`)), /^Opened/);
    assert.match(await visit.text(), /^RootConstants\(/m);
    const saved = { name: `${name.slice(0, 3)}.bin`, bytes: rootsig(compile) };
    assert.deepEqual(await visit.download("Save blob"), saved);
  }
});

visiting("what is wrong with a blob is listed until its text is edited", async (visit) => {
  const blob = rootsig("compile - -o -", "CBV(b0)").fill(1, 4, 8);
  assert.match(await visit.drop("damaged.bin", blob), /has other bytes/);
  await visit.reload();
  assert.deepEqual(await visit.problems(), ["warning[wrong-digest]"]);
  await visit.screenshot("damaged");
  await visit.paste("CBV(b1)");
  assert.deepEqual(await visit.problems(), []);
});

visiting("a blob that only DXC accepts gives its own bytes", async (visit) => {
  const blob = rootsig("compile - --compat dxc -o -", "CBV(b4294967295)");
  await visit.drop("dxc.bin", blob);
  assert.deepEqual((await visit.download("Save blob")).bytes, blob);
});

visiting("each signature of a generated header gives its own bytes", async (visit) => {
  const text = '// rootsig: target = 1.0\n#define A "CBV(b0)"\n#define B "SRV(t0)"';
  await visit.drop("all.hpp", rootsig("compile - --all --emit cpp -o -", text));
  assert.deepEqual(await visit.problems(), []);
  for (const name of ["A", "B"]) {
    await visit.choose("Signature", `${name}_blob`);
    const bytes = rootsig(`compile - -E ${name} -o -`, text);
    assert.deepEqual(await visit.download("Save blob"), { name: `all_${name}_blob.bin`, bytes });
  }
});

visiting("a compiled shader opens as its signature, or else as one that fits", async (visit) => {
  await visit.drop("signed.dxil", fixture("shaders/layouts/buffer-0.dxil"));
  const embedded = rootsig("decompile fixtures/shaders/layouts/buffer-0.dxil");
  assert.equal((await visit.text()).trim(), `${embedded}`.trim());

  assert.match(await visit.drop("ps.dxil", fixture("shaders/unsigned-ps.dxil")), /embeds no root/);
  const inferred = rootsig("infer fixtures/shaders/unsigned-ps.dxil");
  assert.equal((await visit.text()).trim(), `${inferred}`.trim());

  await visit.drop("library.dxil", fixture("shaders/libraries/hit-group.dxil"));
  assert.equal(await visit.page.locator("#signature option").count(), 2);
});

visiting("source opens as Windows saves it, and undo brings the typing back", async (visit) => {
  const source = '// größe\n#define RS\t"CBV(b0)"';
  const saved = source.replace("\n", "\r\n");
  const encodings = {
    "marked.hlsl": Buffer.from(`\uFEFF${saved}`),
    "wide.hlsl": Buffer.from(`\uFEFF${saved}`, "utf16le"),
    "legacy.hlsl": Buffer.from(saved, "latin1"),
  };
  await visit.paste("CBV(b7)");
  for (const [name, bytes] of Object.entries(encodings)) {
    await visit.drop(name, bytes);
    assert.match(await visit.text(), /^\/\/ gr.+e\n#define RS\t"CBV\(b0\)"$/);
    assert.deepEqual(await visit.problems(), []);
    await visit.press("Control+z");
    assert.equal(await visit.text(), "CBV(b7)");
  }
});

visiting(
  "a bad, empty or huge file is refused with its reason, and loses no typing",
  async (visit) => {
    await visit.paste("CBV(b7)");
    const cut = fixture("shaders/pipeline-vs.dxil").subarray(0, 100);
    assert.match(await visit.drop("cut.dxil", cut), /was not opened: .*\b100\b/);
    assert.match(await visit.drop("empty.hlsl", ""), /was not opened: the file is empty/);
    assert.match(await visit.drop("notes.txt", "Buy milk."), /was not opened: .*no root signature/);
    const image = await visit.page.screenshot();
    assert.match(
      await visit.drop("image.png", image),
      /was not opened: this is no text, signature or shader/,
    );
    assert.match(await visit.drop("long.hlsl", "/".repeat(2 ** 20 + 1)), /limit of 1 MiB/);
    const huge = { name: "huge.bin", mimeType: "", buffer: Buffer.alloc(2 ** 24 + 1) };
    await visit.page.locator("#file").setInputFiles(huge);
    assert.match(await visit.notice("huge.bin"), /limit of 16 MiB/);
    assert.equal(await visit.text(), "CBV(b7)");
  },
);
