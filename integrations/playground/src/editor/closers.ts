// The editor closes a bracket or quote as it is opened, but what it wrote gives way to what is typed.
// CodeMirror's `closeBrackets` forgets its own at a line's end, which leaves a stray `)` after a table.

import { deleteBracketPair } from "@codemirror/autocomplete";
import { EditorState, Extension, MapMode, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", '"': '"' };

/** With the offset of the closer. */
export const wroteCloser = StateEffect.define<number>();

/** The closers that the editor wrote, and that the cursor has not passed. */
const written = StateField.define<number[]>({
  create: () => [],
  update(offsets, { changes, effects, newSelection }) {
    const moved = offsets.flatMap((it) => changes.mapPos(it, 1, MapMode.TrackAfter) ?? []);
    const fresh = effects.filter((it) => it.is(wroteCloser)).map((it) => it.value);
    return [...fresh, ...moved].filter((it) => it >= newSelection.main.head);
  },
});

function onInput(view: EditorView, from: number, to: number, typed: string): boolean {
  if (view.compositionStarted || !view.state.selection.main.empty || from !== to) return false;
  const edit = close(view.state, from, typed) ?? open(view.state, from, typed);
  if (!edit) return false;
  const { changes, closer } = edit;
  view.dispatch({
    changes,
    selection: { anchor: closer ?? changes.from + changes.insert.length },
    effects: closer === undefined ? [] : wroteCloser.of(closer),
    userEvent: "input.type",
    scrollIntoView: true,
  });
  return true;
}

interface Edit {
  changes: { from: number; to?: number; insert: string };
  /** The offset of a closer that it writes. */
  closer?: number;
}

function open(state: EditorState, cursor: number, typed: string): Edit | undefined {
  const closer = CLOSERS[typed];
  const isFree = /^[\s)\]};,"]?$/.test(state.sliceDoc(cursor, cursor + 1));
  const line = state.doc.lineAt(cursor);
  const hasPartner = typed === '"' && (isInLiteral(state, cursor) || isInLiteral(state, line.to));
  if (!closer || !isFree || hasPartner) return undefined;
  return { changes: { from: cursor, insert: typed + closer }, closer: cursor + 1 };
}

function close(state: EditorState, cursor: number, typed: string): Edit | undefined {
  const isWritten = (at: number, mark: string): boolean =>
    state.field(written).includes(at) && state.sliceDoc(at, at + 1) === mark;
  let next = cursor;
  if (typed === '"') {
    // A table that is still open goes on in the next literal, and is closed there.
    while (isWritten(next, ")")) next++;
    const isQuote = isInLiteral(state, cursor) && state.sliceDoc(next, next + 1) === '"';
    return isQuote ? { changes: { from: cursor, to: next + 1, insert: typed } } : undefined;
  }
  while (/\s/.test(state.sliceDoc(next, next + 1))) next++;
  if (!isWritten(next, typed)) return undefined;
  // Alone on a line, it keeps the indentation that the written one has.
  const [line, own] = [state.doc.lineAt(cursor), state.doc.lineAt(next)];
  if (own.from > cursor && line.text.trim() === "") {
    return {
      changes: { from: line.from, to: next + 1, insert: state.sliceDoc(own.from, next + 1) },
    };
  }
  return { changes: { from: cursor, to: next + 1, insert: typed } };
}

function isInLiteral(state: EditorState, offset: number): boolean {
  const before = state.sliceDoc(state.doc.lineAt(offset).from, offset);
  return before.replace(/\\.|[^"]/g, "").length % 2 === 1;
}

export const closers: Extension = [
  written,
  EditorView.inputHandler.of(onInput),
  keymap.of([{ key: "Backspace", run: deleteBracketPair }]),
];
