// The language server's life: starting, stopping, and what outlasts a restart.

import { extname } from "node:path";
import {
  commands,
  EventEmitter,
  ExtensionContext,
  TextDocument,
  Uri,
  window,
  workspace,
} from "vscode";
import { ExecuteCommandRequest, LanguageClient } from "vscode-languageclient/node";

import { createClient, LANGUAGES } from "./client";
import { CODE_LINK } from "./code-pages";
import { offerToInstall } from "./install";
import { PATH_SETTING, Program } from "./program";
import { InitializationOptions, Project, projectRequest, SET_VARIANT } from "./protocol";

const VARIANT_KEY = "variant";
const DIM_SETTING = "rootsig.dimInactive";

export class Server {
  readonly log = window.createOutputChannel("rootsig");
  private readonly changed = new EventEmitter<void>();
  /** Fires when the server starts or stops, and when a file's project may have changed. */
  readonly onDidChange = this.changed.event;

  private client: LanguageClient | undefined;
  private lastRestart = Promise.resolve();
  private readonly fileTypes = new Set<string>();

  constructor(private readonly context: ExtensionContext) {
    const settingsFiles = workspace.createFileSystemWatcher("**/rootsig.toml");
    context.subscriptions.push(
      this.log,
      this.changed,
      settingsFiles,
      settingsFiles.onDidCreate(() => this.changed.fire()),
      settingsFiles.onDidChange(() => this.changed.fire()),
      settingsFiles.onDidDelete(() => this.changed.fire()),
      workspace.onDidGrantWorkspaceTrust(() => this.restart()),
      workspace.onDidChangeConfiguration(async (change) => {
        if ([PATH_SETTING, DIM_SETTING].some((it) => change.affectsConfiguration(it))) {
          await this.restart();
        }
      }),
    );
  }

  /** Restarts take turns, so that no server is left behind. */
  restart(): Promise<void> {
    this.lastRestart = this.lastRestart.then(() => this.stop()).then(() => this.start());
    return this.lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error) => this.log.appendLine(String(error)));
  }

  /** The client, once any restart is over. `undefined` if the server is not running. */
  async running(): Promise<LanguageClient | undefined> {
    await this.lastRestart;
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** `undefined` if the server is not running, or is too old to say. */
  async project(file: Uri): Promise<Project | undefined> {
    const client = await this.running();
    const textDocument = { uri: file.toString() };
    return client?.sendRequest(projectRequest, { textDocument }).catch(() => undefined);
  }

  async setVariant(name: string): Promise<void> {
    await this.context.workspaceState.update(VARIANT_KEY, name);
    const client = await this.running();
    const params = { command: SET_VARIANT, arguments: [name] };
    await client?.sendRequest(ExecuteCommandRequest.type, params);
    this.changed.fire();
  }

  /** Whether a document is a source that the server is given. */
  serves({ uri, languageId }: TextDocument): boolean {
    const isSource = LANGUAGES.includes(languageId) || this.fileTypes.has(extname(uri.path));
    return isSource && ["file", "untitled"].includes(uri.scheme);
  }

  /** Serves files with this extension from now on. A client's selector is fixed at its start. */
  async addFileType(extension: string): Promise<void> {
    if (!this.fileTypes.has(extension)) {
      this.fileTypes.add(extension);
      void commands.executeCommand("setContext", "rootsig.fileTypes", [...this.fileTypes]);
      await this.restart();
    }
  }

  private async start(): Promise<void> {
    try {
      const program = await Program.find(this.context.extensionPath);
      this.log.appendLine(`Starting ${program.file}`);
      const { log, fileTypes } = this;
      this.client = createClient({ program, log, fileTypes, options: () => this.options() });
      this.client.onDidChangeState(() => this.changed.fire());
      // The client shows its own failures.
      await this.client.start().catch(() => {});
    } catch (error) {
      const problem = error instanceof Error ? error.message : String(error);
      this.log.appendLine(problem);
      void offerToInstall(problem, this.context.extension);
      this.changed.fire();
    }
  }

  private options(): InitializationOptions {
    return {
      variant: this.context.workspaceState.get(VARIANT_KEY, null),
      dimInactive: workspace.getConfiguration().get(DIM_SETTING, true),
      codeLink: CODE_LINK,
    };
  }
}
