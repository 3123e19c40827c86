// A fresh VS Code with the packaged extension: code-server on the loopback address, in Chromium.

import assert from "node:assert/strict";
import { ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { Browser, chromium } from "playwright-core";

import { eventually, PATIENCE_MS } from "./eventually";
import { EXTENSION, ROOTSIG } from "./paths";

const HOST = "127.0.0.1";

/** Nothing here changes how text is typed or completed. */
const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.banner": "never",
  "security.workspace.trust.startupPrompt": "never",
  "workbench.colorTheme": "Dark Modern",
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export class Installation {
  /** Holds all that the run writes, and is the editor's home folder. */
  readonly home = fs.mkdtempSync(join(tmpdir(), "rootsig-vscode-"));
  private server: ChildProcess | undefined;
  private browser: Browser | undefined;

  /** Packages and installs the extension, and opens a window on a folder. */
  async open(folder: string) {
    const address = await this.serve(this.pack());
    this.browser = await chromium.launch({
      executablePath: onPath("chromium"),
      args: [
        "--disable-background-networking",
        `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${HOST}`,
      ],
    });
    const context = await this.browser.newContext({
      viewport: { width: 1440, height: 560 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.setDefaultTimeout(PATIENCE_MS);
    await context.route(
      (url) => url.hostname !== HOST,
      (route) => route.abort(),
    );
    const page = await context.newPage();
    await page.goto(`${address}?${new URLSearchParams({ folder })}`, { waitUntil: "commit" });
    return page;
  }

  async remove(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid !== undefined && this.server.exitCode === null) {
      // The whole group, which has the extension host and the language server.
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    fs.rmSync(this.home, { recursive: true, maxRetries: 10 });
  }

  private pack(): string {
    const vsix = join(this.home, "rootsig.vsix");
    const target = `${process.platform}-${process.arch}`;
    const options = ["--target", target, "--server", ROOTSIG, "--out", vsix];
    execFileSync("npm", ["run", "package", "--", ...options], { cwd: EXTENSION });
    return vsix;
  }

  /** Gives the address that the editor is served at. */
  private serve(vsix: string): Promise<string> {
    const data = join(this.home, "data");
    writeFile(join(data, "User/settings.json"), JSON.stringify(SETTINGS));
    const program = onPath("code-server");
    // It needs the Node that lies beside it.
    const PATH = [dirname(program), process.env.PATH].join(delimiter);
    const env = { PATH, HOME: this.home, EXTENSIONS_GALLERY: "{}" };
    const folders = ["--user-data-dir", data, "--extensions-dir", join(this.home, "extensions")];
    execFileSync(program, [...folders, "--install-extension", vsix], { env });

    const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    const args = [...folders, ...offline, "--bind-addr", `${HOST}:0`, "--auth", "none"];
    this.server = spawn(program, args, { env, detached: true });
    // Ctrl+C does not reach a group of its own.
    process.once("SIGINT", () => this.remove().finally(() => process.exit(1)));
    let log = "";
    this.server.stdout?.on("data", (text) => (log += text));
    this.server.stderr?.on("data", (text) => (log += text));
    return eventually(() => /listening on (http:\S+)/.exec(log)?.[1] ?? assert.fail(log));
  }
}

export function writeFile(path: string, contents: string | Buffer, mode?: number): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, contents, { mode });
}

function onPath(name: string): string {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((it) => join(it, name));
  return candidates.find(fs.existsSync) ?? assert.fail(`${name} is not on PATH`);
}
