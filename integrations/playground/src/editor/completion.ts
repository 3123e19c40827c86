import * as autocomplete from "@codemirror/autocomplete";
import { Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

import { Completion } from "../protocol";
import { wroteCloser } from "./closers";

export type Completer = (text: string, offset: number, isUnasked: boolean) => Promise<Completion[]>;

interface Option extends autocomplete.Completion {
  insert: string;
}

export function completion(complete: Completer): Extension {
  async function source(
    context: autocomplete.CompletionContext,
  ): Promise<autocomplete.CompletionResult | null> {
    const { state, pos, explicit } = context;
    const isUnasked = !explicit && !context.matchBefore(/[A-Za-z_]\w*/);
    const found = await complete(state.doc.toString(), pos, isUnasked);
    if (!found[0]) return null;
    const restOfWord = found[0].to - pos;
    const options = found.map((it, rank) => option(it, rank, restOfWord));
    // The list is filtered as the word grows, and so is never too old to accept from.
    return { from: found[0].from, options, validFor: /^\w*$/ };
  }
  const keys = keymap.of([
    { key: "Enter", run: closeIfTyped },
    { key: "Tab", run: autocomplete.acceptCompletion },
  ]);
  const list = autocomplete.autocompletion({
    override: [source],
    icons: false,
    interactionDelay: 0,
  });
  return [Prec.highest(keys), list];
}

/** Lets Enter end the line where accepting would add nothing. */
function closeIfTyped(view: EditorView): boolean {
  const { state } = view;
  const selected = autocomplete.selectedCompletion(state) as Option | null;
  const before = new autocomplete.CompletionContext(state, state.selection.main.head, false);
  const typed = before.matchBefore(/\w*/)?.text;
  if (selected?.insert.toLowerCase() === typed?.toLowerCase()) autocomplete.closeCompletion(view);
  return false;
}

function option(found: Completion, rank: number, restOfWord: number): Option {
  const { label, filterText, meaning, beforeCursor, afterCursor, leadsToValues } = found;
  const insert = beforeCursor + afterCursor;
  function apply(
    view: EditorView,
    picked: autocomplete.Completion,
    from: number,
    to: number,
  ): void {
    const cursor = from + beforeCursor.length;
    view.dispatch({
      changes: { from, to: to + restOfWord, insert },
      selection: { anchor: cursor },
      effects: afterCursor ? wroteCloser.of(cursor) : [],
      annotations: autocomplete.pickedCompletion.of(picked),
      userEvent: "input.complete",
    });
    if (leadsToValues) autocomplete.startCompletion(view);
  }
  const sortText = String(rank).padStart(3, "0");
  const displayLabel = label === filterText ? undefined : label;
  return { label: filterText, displayLabel, info: meaning, sortText, insert, apply };
}
