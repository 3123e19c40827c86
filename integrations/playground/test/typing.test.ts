// Typing gives the text that was meant, whatever the editor offers or closes on the way.

import assert from "node:assert/strict";
import fc from "fast-check";

import { visiting } from "./support/harness";
import { Visit } from "./support/visit";

/** An element, as the pieces between which a line may end. */
const element: fc.Arbitrary<readonly string[]> = fc.oneof(
  fc.constantFrom(["CBV(b0)"], ["SRV(t1, ", "space = 2)"], ["StaticSampler(s0)"]),
  fc
    .subarray(["SRV(t0), ", "UAV(u0, flags = DATA_VOLATILE), ", "CBV(b1), "], { minLength: 1 })
    .map((ranges) => ["DescriptorTable(", ...ranges, "visibility = SHADER_VISIBILITY_PIXEL", ")"]),
);

const lines: fc.Arbitrary<string[]> = fc
  .tuple(fc.array(element, { minLength: 1, maxLength: 2 }), fc.infiniteStream(fc.boolean()))
  .map(([elements, breaks]) => {
    const pieces = elements.map((it) => it.join("\n")).join(", \n");
    return pieces.replaceAll("\n", () => (breaks.next().value ? "\n" : "")).split("\n");
  });

const quoted = (lines: string[]): string[] => lines.map((line) => `"${line}"`);

const LAYOUTS: Record<string, (lines: string[]) => string> = {
  "bare text": (lines) => lines.map((line) => line.trimEnd()).join("\n"),
  "a macro": (lines) => `#define RS ${quoted(lines).join(" \\\n")}`,
  "an attribute": (lines) => `[RootSignature(${quoted(lines).join("\n")})]\nvoid main() {\n}`,
};

/** What a suggestion writes before the cursor, by its label. */
const SUGGESTED = /(DescriptorTable\(|StaticSampler\(s0|visibility = |SHADER_\w+|DATA_\w+)/;

async function type(visit: Visit, text: string, habits: Iterator<string>): Promise<void> {
  for (const [index, piece] of text.split(SUGGESTED).entries()) {
    const label = /^\w+/.exec(piece)?.[0] ?? "";
    const habit: string = index % 2 === 1 ? habits.next().value : "hurry";
    if (habit === "hurry") {
      await visit.type(piece);
    } else if (habit === "read") {
      await visit.type(label);
      await visit.suggests(label);
      await visit.type(piece.slice(label.length));
    } else {
      await visit.type(label.slice(0, -1));
      const isFree = piece !== "StaticSampler(s0" || !(await visit.text()).includes("(s0");
      if (isFree) await visit.accept(label, habit);
      else await visit.type(piece.slice(label.length - 1));
    }
  }
}

for (const [name, layout] of Object.entries(LAYOUTS)) {
  visiting(`${name} is typed key by key, with or without accepting`, async (visit) => {
    const habits = fc.infiniteStream(fc.constantFrom("hurry", "read", "Enter", "Tab"));
    const property = fc.asyncProperty(lines.map(layout), habits, async (meant, habits) => {
      await visit.paste("");
      await type(visit, meant, habits);
      assert.equal((await visit.text()).replace(/^ +/gm, ""), meant);
    });
    await fc.assert(property, { seed: 1, numRuns: 4, endOnFailure: true });
  });
}

visiting("a closer on a line of its own keeps its place", async (visit) => {
  await visit.paste("");
  await visit.type("DescriptorTable(\nSRV(t0),\nUAV(u0)\n),\nCBV(b0)");
  assert.equal(await visit.text(), "DescriptorTable(\n    SRV(t0),\n    UAV(u0)\n),\nCBV(b0)");
});

visiting("a suggestion leaves the next word and the next literal alone", async (visit) => {
  await visit.paste('#define RS "CBV(b0), " \\\n    "SRV(t0)"');
  await visit.press("Control+Home", "End", "ArrowLeft", "ArrowLeft", "ArrowLeft");
  await visit.type("D");
  await visit.accept("DescriptorTable");
  await visit.type("UAV(u0)), ");
  await visit.press("Control+Home", ...Array<string>(12).fill("ArrowRight"));
  await visit.type("RootF");
  await visit.accept("RootFlags");
  await visit.type("0), ");
  const first = "RootFlags(0), CBV(b0), DescriptorTable(UAV(u0)), ";
  assert.equal(await visit.text(), `#define RS "${first}" \\\n    "SRV(t0)"`);
});

visiting("Enter after a whole word or a register ends the line", async (visit) => {
  const taken = "DescriptorTable(SRV(t0, numDescriptors = 10)), ";
  await visit.paste(taken);
  await visit.type("SRV(t");
  await visit.suggests("t10");
  await visit.type("1\n, flags = data_static");
  await visit.suggests("DATA_STATIC");
  await visit.type("\n)");
  assert.equal(
    (await visit.text()).replace(/^ +/gm, ""),
    `${taken}SRV(t1\n, flags = data_static\n)`,
  );
});
