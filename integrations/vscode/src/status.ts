// Shows, for the active file, which variant is chosen or that the server is not running.

import { Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";

import { Server } from "./server";

export class Status implements Disposable {
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Right);
  private readonly subscriptions: Disposable;
  private updates = 0;

  constructor(private readonly server: Server) {
    this.item.name = "rootsig";
    this.subscriptions = Disposable.from(
      this.item,
      server.onDidChange(() => this.update()),
      window.onDidChangeActiveTextEditor(() => this.update()),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async update(): Promise<void> {
    const update = ++this.updates;
    const document = window.activeTextEditor?.document;
    const isSource = document !== undefined && this.server.serves(document);
    const isRunning = (await this.server.running()) !== undefined;
    const project = isSource ? await this.server.project(document.uri) : undefined;
    if (update !== this.updates) {
      return;
    }
    if (isSource && !isRunning) {
      this.showStopped();
    } else if (project?.variant) {
      this.showVariant(project.variant);
    } else {
      this.item.hide();
    }
  }

  private showStopped(): void {
    this.item.text = "$(error) rootsig";
    this.item.tooltip = "The server is not running. Click to start it.";
    this.item.command = "rootsig.restart";
    this.item.backgroundColor = new ThemeColor("statusBarItem.errorBackground");
    this.item.show();
  }

  private showVariant(name: string): void {
    this.item.text = `rootsig: ${name}`;
    this.item.tooltip = "The variant that is shown. Click to choose another.";
    this.item.command = "rootsig.chooseVariant";
    this.item.backgroundColor = undefined;
    this.item.show();
  }
}
