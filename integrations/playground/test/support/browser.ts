// Chromium, which can reach the playground and nothing else.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Browser, chromium } from "playwright-core";

export function launch(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  const executablePath = process.env.CHROMIUM ?? found;
  if (!executablePath) throw new Error("`chromium` is not on the PATH, and CHROMIUM is not set");
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath, args });
}
