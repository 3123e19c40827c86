import { commands, ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const PATH_SETTING = "rootsig.path";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  let latest = start();
  context.subscriptions.push(
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(PATH_SETTING)) {
        // One restart at a time, so that no server is left behind.
        latest = latest.finally(() => deactivate().finally(start));
      }
    }),
  );
  await latest;
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  await stopping?.dispose();
}

async function start(): Promise<void> {
  const command = workspace.getConfiguration().get<string>(PATH_SETTING) || "rootsig";
  // Other schemes, such as the old side of a diff, have no folder to find includes in.
  const documentSelector = ["file", "untitled"].flatMap((scheme) =>
    ["hlsl", "rootsig"].map((language) => ({ scheme, language })),
  );
  const starting = new LanguageClient("rootsig", { command, args: ["lsp"] }, { documentSelector });
  try {
    await starting.start();
    client = starting;
  } catch {
    void offerSettings(command);
  }
}

async function offerSettings(command: string): Promise<void> {
  const message = `Cannot start "${command} lsp". Put rootsig on PATH, or set ${PATH_SETTING}.`;
  if (await window.showErrorMessage(message, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}
