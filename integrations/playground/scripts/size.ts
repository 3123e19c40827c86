import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { at } from "./paths";

/** The bytes that a server would send for the whole page, with gzip at its usual level. */
export function compressedSize(): number {
  const files = readdirSync(at("dist")).map((name) => readFileSync(at(`dist/${name}`)));
  return files.reduce((sum, file) => sum + gzipSync(file).length, 0);
}
