// The commands that compile the signature at the cursor, saved or not.

import { basename } from "node:path";
import { env, TextEditor, Uri, window, workspace } from "vscode";
import { ResponseError } from "vscode-languageclient/node";

import { openBinary } from "./binary-view";
import { Compiled, CompileParams, compileRequest, Language } from "./protocol";
import { Server } from "./server";

const LANGUAGES: { label: string; emit: Language }[] = [
  { label: "C++", emit: "cpp" },
  { label: "C", emit: "c" },
  { label: "Rust", emit: "rust" },
];

export async function compile(server: Server): Promise<void> {
  const editor = window.activeTextEditor;
  const compiled = editor && (await compileAtCursor(server, editor, "container"));
  if (!compiled) {
    return;
  }
  const source = editor.document;
  const defaultUri = source.isUntitled
    ? undefined
    : Uri.joinPath(source.uri, "..", compiled.fileName);
  const file = await window.showSaveDialog({ title: "Save the blob", defaultUri });
  if (file) {
    const bytes = contents(compiled);
    await workspace.fs.writeFile(file, bytes);
    void offerToOpen(file, `Wrote ${bytes.length} bytes to ${basename(file.path)}.`);
  }
}

export async function copyHeader(server: Server): Promise<void> {
  const editor = window.activeTextEditor;
  const placeHolder = "The language of the generated code";
  const language = editor && (await window.showQuickPick(LANGUAGES, { placeHolder }));
  const compiled = language && (await compileAtCursor(server, editor, language.emit));
  if (compiled) {
    await env.clipboard.writeText(contents(compiled).toString());
    void window.showInformationMessage(`Copied ${compiled.fileName}.`);
  }
}

/** `undefined` if the user cancels, or has been told why it failed. */
async function compileAtCursor(
  server: Server,
  editor: TextEditor,
  emit: CompileParams["emit"],
): Promise<Compiled | undefined> {
  const client = await server.running();
  if (!client) {
    void window.showErrorMessage("The rootsig server is not running.");
    return undefined;
  }
  const { document, selection } = editor;
  const at = client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active);
  try {
    let answer = await client.sendRequest(compileRequest, { ...at, emit });
    while ("choices" in answer) {
      const name = await window.showQuickPick(answer.choices, { placeHolder: "The signature" });
      if (name === undefined) {
        return undefined;
      }
      answer = await client.sendRequest(compileRequest, { ...at, emit, name });
    }
    return answer;
  } catch (error) {
    if (!(error instanceof ResponseError)) {
      throw error;
    }
    void window.showErrorMessage(withoutLinks(error.message));
    return undefined;
  }
}

/** A notification makes a link of `[text](command:…)`, and a message may quote the user's text. */
function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}

function contents(compiled: Compiled): Buffer {
  return "text" in compiled ? Buffer.from(compiled.text) : Buffer.from(compiled.base64, "base64");
}

async function offerToOpen(blob: Uri, message: string): Promise<void> {
  if (await window.showInformationMessage(message, "Open")) {
    await openBinary(blob);
  }
}
