// What the user is offered when there is no program to start.

import { commands, ConfigurationTarget, Extension, window, workspace } from "vscode";

import { PATH_SETTING } from "./program";

export async function offerToInstall(problem: string, self: Extension<unknown>): Promise<void> {
  const locate = { title: "Locate…", run: chooseProgram };
  const settings = {
    title: "Open Settings",
    run: () => commands.executeCommand("workbench.action.openSettings", PATH_SETTING),
  };
  const install = {
    title: "How to Install",
    run: () => commands.executeCommand("extension.open", self.id),
  };
  const chosen = await window.showErrorMessage(problem, install, locate, settings);
  await chosen?.run();
}

async function chooseProgram(): Promise<unknown> {
  const [program] = (await window.showOpenDialog({ title: "The rootsig program" })) ?? [];
  const settings = workspace.getConfiguration();
  // The workspace's value would hide the user's.
  const isInWorkspace = settings.inspect(PATH_SETTING)?.workspaceValue !== undefined;
  const target = isInWorkspace ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  return program && settings.update(PATH_SETTING, program.fsPath, target);
}
