// Problems as underlines in the text, and their fixes.

import { Diagnostic, forEachDiagnostic, nextDiagnostic } from "@codemirror/lint";
import { Extension, Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

import { Fix, Problem } from "../protocol";

export const diagnosticKeys: Extension = keymap.of([
  { key: "F8", run: nextDiagnostic },
  { key: "Mod-.", run: fixAtCursor },
]);

/** `checked` is the text that the problem was found in. */
export function diagnostic(problem: Problem, checked: Text): Diagnostic {
  const { from, to, severity, code, message, notes, fixes } = problem;
  return {
    from,
    to,
    severity: severity === "note" ? "info" : severity,
    source: code,
    message: [message, ...notes].join("\n"),
    actions: fixes.map((fix) => ({ name: fix.title, apply: (view) => mend(view, fix, checked) })),
  };
}

export function mend(view: EditorView, { changes }: Fix, checked: Text): void {
  // In any other text, the fix's offsets would be wrong.
  if (view.state.doc !== checked) return;
  view.dispatch({ changes, scrollIntoView: true, userEvent: "fix" });
  view.focus();
}

function fixAtCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const here: Diagnostic[] = [];
  forEachDiagnostic(view.state, (it, from, to) => from <= head && head <= to && here.push(it));
  here.flatMap(({ actions = [] }) => actions)[0]?.apply(view, head, head);
  return true;
}
