// Typing `)` steps over one that a completion wrote, as it does over one that typing `(` wrote.

import { Extension, MapMode, StateEffect, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** With the offset of the `)`. */
export const wroteParenthesis = StateEffect.define<number>();

const written = StateField.define<number[]>({
  create: () => [],
  update(offsets, { changes, effects, newSelection }) {
    const moved = offsets.flatMap((it) => changes.mapPos(it, 1, MapMode.TrackAfter) ?? []);
    const fresh = effects.filter((it) => it.is(wroteParenthesis)).map((it) => it.value);
    return [...moved, ...fresh].filter((it) => it >= newSelection.main.head);
  },
});

function stepOver(view: EditorView, from: number, to: number, typed: string): boolean {
  const isThere = typed === ")" && from === to && view.state.field(written).includes(from);
  if (isThere) view.dispatch({ selection: { anchor: from + 1 } });
  return isThere;
}

export const parentheses: Extension = [written, EditorView.inputHandler.of(stepOver)];
