// How the language client is set up.

import { OutputChannel } from "vscode";
import { LanguageClient, StaticFeature } from "vscode-languageclient/node";

import { withStepOver } from "./parentheses";
import { Program } from "./program";
import { InitializationOptions } from "./protocol";

export const LANGUAGES = ["hlsl", "rootsig", "slang"];

/** Tells the server which of the editor's commands a completion may carry. */
const editorCommands: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { commands: { commands: ["editor.action.triggerSuggest"] } };
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};

export interface ClientSetup {
  program: Program;
  log: OutputChannel;
  /** The extensions, with their dots, of files to serve whatever their language. */
  fileTypes: Iterable<string>;
  /** Asked at each start, since the client starts a server again that has crashed. */
  options(): InitializationOptions;
}

export function createClient({ program, log, fileTypes, options }: ClientSetup): LanguageClient {
  const patterns = ["rootsig.toml", ...[...fileTypes].map((extension) => `*${extension}`)];
  // Other schemes, such as the old side of a diff, have no folder to find includes in.
  const documentSelector = [
    ...LANGUAGES.map((language) => ({ scheme: "file", language })),
    ...LANGUAGES.map((language) => ({ scheme: "untitled", language })),
    ...patterns.map((pattern) => ({ scheme: "file", pattern: `**/${pattern}` })),
  ];
  const server = { command: program.file, args: ["lsp"], options: { cwd: program.folder } };
  const client = new LanguageClient("rootsig", server, {
    documentSelector,
    outputChannel: log,
    initializationOptions: options,
    middleware: { provideCompletionItem: withStepOver },
  });
  client.registerFeature(editorCommands);
  return client;
}
