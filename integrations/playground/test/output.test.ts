import assert from "node:assert/strict";

import { savedBy } from "./support/downloads";
import { rootsig, visiting } from "./support/harness";

const BLUR = "fixtures/blur.hlsl";

visiting("each view is what the command line writes", async (visit) => {
  assert.match((await visit.wordsInPicture()).join(), /source.*target.*bilinear/);
  await visit.screenshot("picture");
  const picture = await visit.download("Save view");
  assert.equal(picture.name, "signature.svg");
  assert.equal(`${picture.bytes}`, `${rootsig(`explain ${BLUR} --format svg`)}`);
  for (const [view, command] of Object.entries({ Dump: "dump", JSON: "dump --format json" })) {
    const written = `${rootsig(`${command} ${BLUR}`)}`;
    assert.equal((await visit.view(view)).trim(), written.trim());
  }
  assert.match(await visit.view("C++"), /struct Pass\b[^]*texel/);
  await visit.screenshot("cpp");
});

visiting(
  "the blob follows the version and the compiler, and every byte is labelled",
  async (visit) => {
    const text = "SRV(t0), DescriptorTable(CBV(b1)), StaticSampler(s0)";
    await visit.paste(text);
    await visit.view("Bytes");
    for (const version of ["1.0", "1.1", "1.2"]) {
      for (const compat of version === "1.2" ? ["LLVM"] : ["DXC", "LLVM"]) {
        await visit.choose("Bytes of", compat);
        await visit.choose("Version", version);
        const options = `--target ${version} --compat ${compat.toLowerCase()}`;
        const blob = rootsig(`compile - ${options} -o -`, text);
        assert.deepEqual((await visit.download("Save blob")).bytes, blob);
        const shown = await visit.page.locator("#output td:nth-child(2)").allTextContents();
        assert.equal(shown.join("").replaceAll(" ", ""), blob.toString("hex"));
      }
    }
    assert.match(await visit.view("Bytes"), /01 00 00 00\s+register\s+b1/);
    await visit.screenshot("bytes");
  },
);

visiting("a view's own reports are listed with it", async (visit) => {
  await visit.paste(`cbuffer Pass : register(b0) { Unknown value; };
    [RootSignature("CBV(b0)")] float4 main() : SV_Target { return value.x; }`);
  assert.doesNotMatch((await visit.problems()).join(), /no-struct/);
  await visit.view("C++");
  assert.match((await visit.problems()).join(), /no-struct/);
});

visiting("Save gives the bytes of an option that was only just chosen", async (visit) => {
  await visit.paste("CBV(b7)");
  const { bytes } = await savedBy(visit.page, () =>
    visit.page.locator("#version").evaluate((menu: HTMLSelectElement) => {
      menu.value = "1.0";
      menu.dispatchEvent(new Event("change"));
      document.getElementById("save-blob")?.click();
    }),
  );
  assert.deepEqual(bytes, rootsig("compile - -T 1.0 -o -", "CBV(b7)"));
});

visiting("the picture is whole, and no smaller than it was drawn", async (visit) => {
  const [shown, drawn, pane] = await visit.page.locator(".picture svg").evaluate((svg) => {
    const pane = document.getElementById("output")?.clientWidth;
    return [svg.getBoundingClientRect().width, svg.getAttribute("width"), pane];
  });
  assert.ok(Number(drawn) <= Number(shown) && Number(shown) <= Number(pane), `${shown} of ${pane}`);
});

visiting("a picture that grows and shrinks is the same as a new one", async (visit) => {
  const table = "DescriptorTable(SRV(t0, numDescriptors = 4), UAV(u0))";
  for (const text of ["CBV(b0)", `CBV(b1), ${table}, StaticSampler(s0)`, table]) {
    await visit.paste(text);
    const svg = `${rootsig("explain - --format svg", text)}`;
    const isSame = await visit.page.locator(".picture svg").evaluate((shown, svg) => {
      const fresh = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
      return (
        shown.getAttribute("viewBox") === fresh.getAttribute("viewBox") &&
        shown.children.length === fresh.children.length &&
        [...fresh.children].every((shape, index) => shape.isEqualNode(shown.children.item(index)))
      );
    }, svg);
    assert.ok(isSame, text);
  }
});

visiting("a mistake dims the last output, which cannot be downloaded", async (visit) => {
  await visit.paste("CBV(b7)");
  await visit.type("?");
  assert.match((await visit.wordsInPicture()).join(), /b7/);
  assert.match(await visit.page.locator("#failure").innerText(), /^Out of date: /);
  assert.ok(await visit.page.getByRole("button", { name: "Save blob" }).isDisabled());
  assert.equal(await visit.view("Dump"), "");
});

visiting(
  "one of several signatures is chosen by its name",
  async (visit) => {
    await visit.choose("Examples", "Ray tracing");
    assert.deepEqual(await visit.problems(), []);
    await visit.choose("Signature", "MaterialRS");
    assert.match((await visit.wordsInPicture()).join(), /record.*shades/);
    assert.equal((await visit.download("Save blob")).name, "MaterialRS.bin");
    await visit.screenshot("dark");
  },
  { colorScheme: "dark" },
);

visiting("a user's text stays text", async (visit) => {
  await visit.paste('#error <img src=x id=made>\n#define RS "CBV(b0)"');
  assert.match(await visit.page.locator("#problems").innerText(), /<img src=x id=made>/);
  assert.match(await visit.drop("<b id=made>.bin", "DXBC"), /^<b id=made>\.bin was not opened/);
  assert.equal(await visit.page.locator("#made").count(), 0);
});
