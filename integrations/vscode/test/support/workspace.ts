// The folder that the tests open, as if it had just been cloned.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { writeFile } from "./installation";
import { CHECKOUT, ROOTSIG } from "./paths";

export const BLUR = readFileSync(join(CHECKOUT, "fixtures/blur.hlsl"), "utf8");

const VARIED = `#ifdef SKINNED
#define RS "CBV(b0), SRV(t0)"
#else
#define RS "CBV(b0)"
#endif
`;

const LONG = `#define RS "UAV(u0)"
RWByteAddressBuffer output : register(u0);

[RootSignature(RS)]
[numthreads(1, 1, 1)]
void fill(uint id : SV_DispatchThreadID) {
${"    output.Store(id, 0);\n".repeat(100)}}

void helper(uint id) {
${"    output.Store(id, 1);\n".repeat(100)}}
`;

export const SPLIT = '#define RS "CBV(b0), " \\\n    "SRV(t0)"';

const INCLUDER = `#include "../shared.hlsli"
StructuredBuffer<int> values : register(t0);
[RootSignature(RS)] void main() { values[0]; }
`;

const FILES = {
  "split.hlsl": SPLIT,
  "engine/shared.hlsli": '#define RS "SRV(t0)"',
  "engine/passes/closed.hlsl": INCLUDER,
  "blur.hlsl": BLUR,
  "long.hlsl": LONG,
  "empty.hlsl": "",
  "empty.rootsig": "",
  "two.hlsl": '#define FIRST "CBV(b0)"\n#define SECOND "SRV(t7)"\n',
  "game/rootsig.toml":
    'extensions = ["sl"]\n\n[variants]\nstatic = {}\nskinned = { define = ["SKINNED"] }\n',
  "game/varied.hlsl": VARIED,
  "pixel.dxil": readFileSync(join(CHECKOUT, "fixtures/shaders/pipeline-ps.dxil")),
  "library.dxil": readFileSync(join(CHECKOUT, "fixtures/shaders/library.dxil")),
  "cut.cso": "DXBC\0\0",
  ".vscode/settings.json": '{ "rootsig.path": "${workspaceFolder}/tools/rootsig" }',
};

/** Files with a mistake, each in another language as VS Code sees it. */
export const MISTAKEN = ["mistaken.usf", "mistaken.slang", "game/mistaken.sl"];

export function createWorkspace(folder: string): void {
  for (const [name, contents] of Object.entries(FILES)) {
    writeFile(join(folder, name), contents);
  }
  for (const name of MISTAKEN) {
    writeFile(join(folder, name), '#define RS "CBV(b0, spase = 1)"\n');
  }
  writeFile(join(folder, "built.cso"), compiled("CBV(b5)"));
  writeRecordingProgram(join(folder, "tools/rootsig"));
}

/** The real program, behind a script that logs its working folder beside itself. */
function writeRecordingProgram(path: string): void {
  writeFile(path, `#!/bin/sh\npwd >> "$0.log"\nexec '${ROOTSIG}' "$@"\n`, 0o755);
}

/** What the command line makes of a signature's text. */
export function compiled(input: string): Buffer {
  return execFileSync(ROOTSIG, ["compile", "-", "-o", "-"], { input });
}
