// The command that chooses which of rootsig.toml's variants is shown.

import { window } from "vscode";

import { Server } from "./server";

export async function chooseVariant(server: Server): Promise<void> {
  const file = window.activeTextEditor?.document.uri;
  const project = file && (await server.project(file));
  if (!project?.variants.length) {
    void window.showInformationMessage(
      "This file has no variants. Name them under [variants] in rootsig.toml.",
    );
    return;
  }
  const items = project.variants.map((label) => ({
    label,
    description: label === project.variant ? "shown now" : undefined,
  }));
  const placeHolder = "The variant for hovers, hints, dimming and compiling";
  const chosen = await window.showQuickPick(items, { placeHolder });
  if (chosen) {
    await server.setVariant(chosen.label);
  }
}
