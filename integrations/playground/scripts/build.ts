// Builds the whole page into `dist`.

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

import { at } from "./paths";

const TARGET = "wasm32-unknown-unknown";

function cargo(command: string, ...options: string[]): void {
  const common = ["--locked", "--target-dir", "target"];
  execFileSync("cargo", [command, ...common, ...options], { cwd: at("."), stdio: "inherit" });
}

execFileSync("rustup", ["target", "add", TARGET], { stdio: "inherit" });
cargo("build", "--release", "--package", "rootsig-playground", "--target", TARGET);
const compiled = `target/${TARGET}/release/rootsig_playground.wasm`;
cargo("run", "--package", "rootsig-playground-bind", compiled, "target/bindings");

rmSync(at("dist"), { recursive: true, force: true });
await build({
  absWorkingDir: at("."),
  entryPoints: ["src/index.html", "src/main.ts", "src/style.css", "src/worker.ts"],
  loader: { ".html": "copy", ".hlsl": "text", ".rootsig": "text" },
  outdir: "dist",
  bundle: true,
  minify: true,
});
copyFileSync(at("target/bindings/engine_bg.wasm"), at("dist/engine.wasm"));
