// The read-only view of a blob or a compiled shader.

import {
  commands,
  CustomReadonlyEditorProvider,
  Disposable,
  RelativePattern,
  Uri,
  WebviewPanel,
  window,
  workspace,
} from "vscode";

import { describe } from "./describe";
import { page, Section } from "./page";
import type { Program } from "./program";

const VIEW_TYPE = "rootsig.binary";

export function registerBinaryView(findProgram: () => Promise<Program>): Disposable {
  const provider: CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose() {} }),
    resolveCustomEditor: ({ uri }, panel) => show(uri, panel, findProgram),
  };
  const options = { webviewOptions: { enableFindWidget: true } };
  return window.registerCustomEditorProvider(VIEW_TYPE, provider, options);
}

/** Opens the view on a file with any name. Without one, it asks. */
export async function openBinary(file?: Uri): Promise<void> {
  file ??= (await window.showOpenDialog({ title: "A blob or a compiled shader" }))?.[0];
  if (file) {
    await commands.executeCommand("vscode.openWith", file, VIEW_TYPE);
  }
}

/** Shows the file now, and again each time that a build writes it. */
function show(file: Uri, panel: WebviewPanel, findProgram: () => Promise<Program>): Promise<void> {
  const { webview } = panel;
  webview.options = { localResourceRoots: [] };
  let latest = 0;
  async function refresh(): Promise<void> {
    const turn = ++latest;
    const sections = await read(file, findProgram);
    if (turn === latest) {
      webview.html = page(sections);
    }
  }

  // The file's name could hold a pattern's special characters, so its folder is watched.
  const folder = new RelativePattern(Uri.joinPath(file, ".."), "*");
  const watcher = workspace.createFileSystemWatcher(folder);
  const follow = (changed: Uri) => changed.fsPath === file.fsPath && refresh();
  watcher.onDidCreate(follow);
  watcher.onDidChange(follow);
  panel.onDidDispose(() => {
    latest++;
    watcher.dispose();
  });
  return refresh();
}

async function read(file: Uri, findProgram: () => Promise<Program>): Promise<Section[]> {
  try {
    return await describe(await findProgram(), await workspace.fs.readFile(file));
  } catch (error) {
    return [{ title: "Messages", text: String(error) }];
  }
}
