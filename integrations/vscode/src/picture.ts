// The picture beside the source, which follows the cursor and the typing.

import { basename } from "node:path";
import { Disposable, TextEditor, ViewColumn, WebviewPanel, window, workspace } from "vscode";

import { page, Section } from "./page";
import { Picture, pictureRequest } from "./protocol";
import { Server } from "./server";

/** A view is loaded anew for each picture, so a burst of keys gets only one. */
const PAUSE_MS = 100;

export class PictureView implements Disposable {
  private panel: WebviewPanel | undefined;
  /** The last active editor with a source. Its picture stays while another file is read. */
  private editor: TextEditor | undefined;
  private lastGood: { file: string; name: string | null; svg: string } | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {}

  show(): void {
    this.panel ??= this.open();
    this.panel.reveal(undefined, true);
    this.schedule();
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private open(): WebviewPanel {
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    const options = { localResourceRoots: [] };
    const panel = window.createWebviewPanel("rootsig.picture", "Root Signature", place, options);
    const causes = Disposable.from(
      window.onDidChangeActiveTextEditor(() => this.schedule()),
      window.onDidChangeTextEditorSelection(() => this.schedule()),
      // Any source may be a header of the one that is shown.
      workspace.onDidChangeTextDocument((it) => this.server.serves(it.document) && this.schedule()),
      this.server.onDidChange(() => this.schedule()),
    );
    panel.onDidDispose(() => {
      causes.dispose();
      clearTimeout(this.timer);
      this.panel = this.editor = this.lastGood = this.timer = undefined;
    });
    return panel;
  }

  private schedule(): void {
    const active = window.activeTextEditor;
    if (active && this.server.serves(active.document)) {
      this.editor = active;
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.update(), PAUSE_MS);
  }

  private async update(): Promise<void> {
    const { editor, timer } = this;
    if (!editor || editor.document.isClosed) {
      return;
    }
    const answer = await this.ask(editor);
    if (this.panel && timer === this.timer) {
      this.panel.webview.html = page([this.section(editor.document.uri.path, answer)]);
    }
  }

  /** `undefined` if the server cannot say. */
  private async ask({ document, selection }: TextEditor): Promise<Picture | null | undefined> {
    const client = await this.server.running();
    const converter = client?.code2ProtocolConverter;
    const at = converter?.asTextDocumentPositionParams(document, selection.active);
    return at && client?.sendRequest(pictureRequest, at).catch(() => undefined);
  }

  private section(file: string, answer: Picture | null | undefined): Section {
    if (answer?.svg) {
      this.lastGood = { file, name: answer.name, svg: answer.svg };
      return { title: answer.name ?? basename(file), picture: { svg: answer.svg } };
    }
    const last = this.lastGood;
    // A missing quote can hide a signature altogether.
    if (last?.file === file && (!answer || answer.name === last.name)) {
      const remark = `Out of date. ${obstacle(answer)}`;
      const picture = { svg: last.svg, isStale: true };
      return { title: last.name ?? basename(file), remark, picture };
    }
    return { title: answer?.name ?? basename(file), remark: obstacle(answer) };
  }
}

function obstacle(answer: Picture | null | undefined): string {
  if (answer === undefined) {
    return "The server does not answer.";
  }
  return answer === null ? "The file has no root signature." : "The signature has an error.";
}
