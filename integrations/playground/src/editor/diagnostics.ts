// Problems as underlines in the text, and their fixes.

import { Diagnostic, forEachDiagnostic } from "@codemirror/lint";
import { EditorState, Extension, Text, Transaction } from "@codemirror/state";
import { activateHover, EditorView, keymap } from "@codemirror/view";

import { Fix, Problem, Range } from "../protocol";

export const diagnosticKeys: Extension = keymap.of([
  { key: "F8", run: selectNext },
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
    actions: fixes.map((fix) => ({
      name: fix.title,
      apply: (view) => applyFix(view, fix, checked),
    })),
  };
}

export function applyFix(view: EditorView, { changes }: Fix, checked: Text): void {
  // In any other text, the fix's offsets would be wrong.
  if (view.state.doc !== checked) return;
  view.dispatch({ changes, scrollIntoView: true, userEvent: "fix" });
  view.focus();
}

/** Where they are now, by their starts and then their ends. */
function marked(state: EditorState): Diagnostic[] {
  const all: Diagnostic[] = [];
  forEachDiagnostic(state, (it, from, to) => all.push({ ...it, from, to }));
  return all.sort(compare);
}

function compare(a: Range, b: Range): number {
  return a.from - b.from || a.to - b.to;
}

/** CodeMirror's `nextDiagnostic` skips a problem that is inside another. */
function selectNext(view: EditorView): boolean {
  const all = marked(view.state);
  const next = all.find((it) => compare(it, view.state.selection.main) > 0) ?? all[0];
  if (!next) return false;
  view.dispatch({ selection: { anchor: next.from, head: next.to }, scrollIntoView: true });
  activateHover(view, next.from, 1, {
    until: (it: Transaction) => it.docChanged || !!it.selection,
  });
  return true;
}

/** Of the problems around the selection, the innermost is meant. */
function fixAtCursor(view: EditorView): boolean {
  const { from, to } = view.state.selection.main;
  const around = marked(view.state).filter((it) => it.from <= from && to <= it.to);
  around.sort((a, b) => a.to - a.from - (b.to - b.from));
  around.flatMap(({ actions = [] }) => actions)[0]?.apply(view, from, to);
  return true;
}
