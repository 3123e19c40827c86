// The `rootsig` program, run for one answer at a time.

import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { workspace } from "vscode";

import { locate } from "./locate";

export const PATH_SETTING = "rootsig.path";

const MAX_OUTPUT_BYTES = 256 << 20;
const TIMEOUT_MS = 60_000;

export interface Output {
  succeeded: boolean;
  stdout: string;
  stderr: string;
}

export class Program {
  private constructor(readonly file: string) {}

  /** Throws, with a message for the user, unless the settings lead to a rootsig that runs. */
  static async find(extensionFolder: string): Promise<Program> {
    const setting = workspace.getConfiguration().get<string | null>(PATH_SETTING) ?? "";
    const file = locate(setting.trim(), {
      path,
      searchPath: process.env.PATH ?? "",
      home: homedir(),
      extensionFolder,
      workspaceFolder: workspace.workspaceFolders?.[0]?.uri.fsPath,
      isTrusted: workspace.isTrusted,
      isFile,
    });
    const program = new Program(file);
    const { stdout } = await program.run(["--version"]);
    if (!stdout.startsWith("rootsig ")) {
      throw new Error(`${file} is not rootsig.`);
    }
    return program;
  }

  /** The working folder, which is never the workspace: Windows looks there for libraries too. */
  get folder(): string {
    return path.dirname(this.file);
  }

  /** Throws only if the program cannot start, or does not end by itself. */
  run(args: string[], input?: Uint8Array): Promise<Output> {
    const options = { cwd: this.folder, maxBuffer: MAX_OUTPUT_BYTES, timeout: TIMEOUT_MS };
    return new Promise((resolve, reject) => {
      const child = execFile(this.file, args, options, (error, stdout, stderr) => {
        if (error === null || typeof error.code === "number") {
          resolve({ succeeded: error === null, stdout, stderr });
        } else {
          reject(new Error(`Cannot run ${this.file}: ${error.code ?? error.signal}.`));
        }
      });
      // A program that ends without reading it all says why in its output.
      child.stdin?.on("error", () => {}).end(input);
    });
  }
}

function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
