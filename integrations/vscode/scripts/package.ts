// Builds the .vsix: for one platform with the server inside, or for any without it.
//
//   npm run package -- [--target win32-x64 --server PROGRAM] [--licenses FOLDER] [--out FILE]

import { createVSIX } from "@vscode/vsce";
import { build, Metafile } from "esbuild";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";

const ROOT = dirname(__dirname);
const COPIED = ["package.json", "README.md", "language-configuration.json", "syntaxes"];

async function main(): Promise<void> {
  const text = { type: "string" } as const;
  const options = { target: text, server: text, licenses: text, out: text };
  const { target, server, licenses, out } = parseArgs({ options }).values;
  if ((target === undefined) !== (server === undefined)) {
    throw new Error("--target and --server go together");
  }

  const stage = fs.mkdtempSync(join(tmpdir(), "rootsig-vsix-"));
  try {
    await addExtension(stage);
    addLicenses(stage, licenses ? fromCaller(licenses) : join(ROOT, "../.."));
    if (target && server) {
      addServer(stage, fromCaller(server), target);
    }
    await createVSIX({
      cwd: stage,
      packagePath: fromCaller(out ?? "rootsig.vsix"),
      target,
      dependencies: false,
      allowMissingRepository: true,
      skipLicense: true,
    });
  } finally {
    fs.rmSync(stage, { recursive: true });
  }
}

/** npm runs a script in the package's folder, wherever it was called. */
function fromCaller(path: string): string {
  return resolve(process.env.INIT_CWD ?? "", path);
}

async function addExtension(stage: string): Promise<void> {
  for (const name of COPIED) {
    fs.cpSync(join(ROOT, name), join(stage, name), { recursive: true });
  }
  // Without this file, vsce warns that it takes everything.
  fs.writeFileSync(join(stage, ".vscodeignore"), "");
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["src/extension.ts"],
    outfile: join(stage, "out/extension.js"),
    bundle: true,
    minify: true,
    metafile: true,
    platform: "node",
    target: "node18",
    external: ["vscode"],
  });
  fs.writeFileSync(join(stage, "out/THIRD-PARTY-LICENSES.txt"), licensesOfBundle(metafile));
}

function licensesOfBundle({ inputs }: Metafile): string {
  const packageOf = (input: string) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [];
  const notices = [...new Set(Object.keys(inputs).flatMap(packageOf))].map((folder) => {
    const file = fs.readdirSync(join(ROOT, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (file === undefined) {
      throw new Error(`${folder} has no license file`);
    }
    const name = folder.split("node_modules/").at(-1);
    return `${name}\n\n${fs.readFileSync(join(ROOT, folder, file), "utf8")}`;
  });
  return notices.join("\n\n");
}

function addLicenses(stage: string, folder: string): void {
  for (const name of fs.readdirSync(folder).filter((it) => /^(LICENSE|THIRD-PARTY)/.test(it))) {
    fs.copyFileSync(join(folder, name), join(stage, name));
  }
}

function addServer(stage: string, program: string, target: string): void {
  const copy = join(stage, "server", target.startsWith("win32") ? "rootsig.exe" : "rootsig");
  fs.cpSync(program, copy, { dereference: true });
  fs.chmodSync(copy, 0o755);
}

main().catch((error) => {
  console.error(String(error));
  process.exitCode = 1;
});
