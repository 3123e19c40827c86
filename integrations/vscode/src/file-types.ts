// Serves every file that `rootsig check` reads: those with an extension from rootsig.toml, and
// those that another extension has claimed for a language of its own.

import { extname } from "node:path";
import { Disposable, TextDocument, workspace } from "vscode";

import { Server } from "./server";

export function watchFileTypes(server: Server): Disposable {
  async function consider(document: TextDocument): Promise<void> {
    const { uri } = document;
    if (uri.scheme !== "file" || server.serves(document)) {
      return;
    }
    const language = (await server.project(uri))?.language;
    if (language === "hlsl" || language === "rootsig") {
      await server.addFileType(extname(uri.path));
    }
  }
  return Disposable.from(
    workspace.onDidOpenTextDocument(consider),
    server.onDidChange(() => workspace.textDocuments.forEach(consider)),
  );
}
