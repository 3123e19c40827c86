// Puts the parts together.

import { commands, ExtensionContext, Uri } from "vscode";

import { openBinary, registerBinaryView } from "./binary-view";
import { registerCodePages } from "./code-pages";
import { compile, copyHeader } from "./compile";
import { watchFileTypes } from "./file-types";
import { registerStepOver } from "./parentheses";
import { PictureView } from "./picture";
import { Program } from "./program";
import { Server } from "./server";
import { Status } from "./status";
import { chooseVariant } from "./variants";

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server = new Server(context);
  running = server;
  const findProgram = () => Program.find(context.extensionPath);
  const picture = new PictureView(server);
  context.subscriptions.push(
    picture,
    new Status(server),
    watchFileTypes(server),
    registerBinaryView(findProgram),
    registerCodePages(findProgram),
    registerStepOver(),
    commands.registerCommand("rootsig.showPicture", () => picture.show()),
    commands.registerCommand("rootsig.compile", () => compile(server)),
    commands.registerCommand("rootsig.copyHeader", () => copyHeader(server)),
    commands.registerCommand("rootsig.chooseVariant", () => chooseVariant(server)),
    commands.registerCommand("rootsig.openBinary", (file?: Uri) => openBinary(file)),
    commands.registerCommand("rootsig.restart", () => server.restart()),
    commands.registerCommand("rootsig.showLog", () => server.log.show()),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
