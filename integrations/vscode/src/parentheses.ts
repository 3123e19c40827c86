// Lets a typed `)` step over the one that a completion inserted.
//
// VS Code steps over a bracket only if it knows it for its own. It does so for a snippet that an
// extension inserts, but not for one that comes from the list of suggestions. So once an item is
// accepted, its parentheses are inserted again in place. The setting `editor.autoClosingOvertype`
// would do too, but would change how the rest of a shader is typed.

import { commands, Disposable, Range, SnippetString, window } from "vscode";
import { Middleware } from "vscode-languageclient/node";

const COMMAND = "rootsig.adoptParentheses";

export const withStepOver: Middleware["provideCompletionItem"] = async (
  document,
  position,
  context,
  token,
  next,
) => {
  const answer = await next(document, position, context, token);
  for (const item of (Array.isArray(answer) ? answer : answer?.items) ?? []) {
    const snippet = item.insertText instanceof SnippetString ? item.insertText.value : "";
    const opening = /(\(.*)\$0\)$/.exec(snippet)?.[1];
    if (opening !== undefined) {
      item.command ??= { title: "", command: COMMAND, arguments: [opening] };
    }
  }
  return answer;
};

export function registerStepOver(): Disposable {
  return commands.registerCommand(COMMAND, adoptParentheses);
}

/** `opening` is the text from `(` to the cursor. Does nothing if the user has typed on since. */
async function adoptParentheses(opening: string): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) {
    return;
  }
  const ranges = editor.selections.map(({ active: { line, character } }) => {
    return new Range(line, Math.max(0, character - opening.length), line, character + 1);
  });
  if (ranges.every((range) => editor.document.getText(range) === `${opening})`)) {
    const snippet = new SnippetString().appendText(opening).appendTabstop(0).appendText(")");
    await editor.insertSnippet(snippet, ranges, { undoStopBefore: false, undoStopAfter: false });
  }
}
