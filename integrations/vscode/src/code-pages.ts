// The manual's page on a diagnostic's code. It comes from the program, so the two always agree.

import { commands, Disposable, Uri, workspace } from "vscode";

import type { Program } from "./program";

const COMMAND = "rootsig.explainCode";
const SCHEME = "rootsig-code";

/** A link that runs the command with the arguments `["{code}"]`. */
export const CODE_LINK = `command:${COMMAND}?%5B%22{code}%22%5D`;

export function registerCodePages(findProgram: () => Promise<Program>): Disposable {
  async function provideTextDocumentContent(page: Uri): Promise<string> {
    const program = await findProgram();
    const { stdout, stderr } = await program.run(["explain", `--code=${page.path.slice(1)}`]);
    return stdout || stderr;
  }
  function show(code: string): Thenable<unknown> {
    const page = Uri.from({ scheme: SCHEME, path: `/${code}` });
    return commands.executeCommand("markdown.showPreviewToSide", page);
  }
  return Disposable.from(
    workspace.registerTextDocumentContentProvider(SCHEME, { provideTextDocumentContent }),
    commands.registerCommand(COMMAND, show),
  );
}
