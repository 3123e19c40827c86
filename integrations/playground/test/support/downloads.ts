// The files that the browser saves.

import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Page } from "playwright-core";

import { DOWNLOADS, ENGINE } from "./browser";

export interface Saved {
  name: string;
  bytes: Buffer;
}

export async function savedBy(page: Page, action: () => Promise<unknown>): Promise<Saved> {
  if (ENGINE === "firefox") return savedInFolder(action);
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Playwright does not hear of a blob that Firefox saves, which is empty until it is whole. */
async function savedInFolder(action: () => Promise<unknown>): Promise<Saved> {
  rmSync(DOWNLOADS, { recursive: true, force: true });
  mkdirSync(DOWNLOADS);
  await action();
  for (let tries = 0; tries < 1000; tries++, await setTimeout(20)) {
    const [name, ...others] = readdirSync(DOWNLOADS);
    if (!name || name.endsWith(".part") || others.length > 0) continue;
    const path = join(DOWNLOADS, name);
    if (statSync(path, { throwIfNoEntry: false })?.size) return { name, bytes: readFileSync(path) };
  }
  throw new Error("nothing was saved");
}
