import { fileURLToPath } from "node:url";

/** A path from the playground's folder. */
export function at(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
