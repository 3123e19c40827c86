// The browser that `BROWSER` names, or else Chromium. It can reach the playground and nothing else.

import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { Browser, chromium, firefox } from "playwright-core";

import { at } from "../../scripts/paths";

const program = process.env.BROWSER ?? "chromium";

export const ENGINE: string = /firefox/i.test(basename(program)) ? "firefox" : "chromium";

/** Where Firefox saves files. */
export const DOWNLOADS: string = at("target/downloads");

export function launch(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const executablePath = [...folders.map((it) => join(it, program)), program].find(existsSync);
  if (!executablePath) throw new Error(`\`${program}\` is not on the PATH; BROWSER can name it`);
  if (ENGINE === "chromium") {
    const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
    return chromium.launch({ executablePath, args });
  }
  // This channel drives an ordinary Firefox, by WebDriver BiDi. Playwright is held at 1.64, since
  // later ones send a command that Firefox 153 lacks.
  const firefoxUserPrefs = { "network.dns.disabled": true };
  return firefox.launch({
    executablePath,
    channel: "moz-firefox",
    firefoxUserPrefs,
    downloadsPath: DOWNLOADS,
  });
}
