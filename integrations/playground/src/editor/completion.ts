import * as autocomplete from "@codemirror/autocomplete";
import { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import { Completion } from "../protocol";
import { parentheses, wroteParenthesis } from "./parentheses";

export type Completer = (text: string, offset: number, isUnasked: boolean) => Promise<Completion[]>;

export function completion(complete: Completer): Extension {
  async function source(
    context: autocomplete.CompletionContext,
  ): Promise<autocomplete.CompletionResult | null> {
    const { state, pos, explicit } = context;
    const isUnasked = !explicit && !context.matchBefore(/[A-Za-z_]\w*/);
    const found = await complete(state.doc.toString(), pos, isUnasked);
    if (!found[0]) return null;
    const restOfWord = found[0].to - pos;
    return { from: found[0].from, options: found.map((it, rank) => option(it, rank, restOfWord)) };
  }
  return [autocomplete.autocompletion({ override: [source], icons: false }), parentheses];
}

function option(found: Completion, rank: number, restOfWord: number): autocomplete.Completion {
  const { label, meaning, beforeCursor, afterCursor, leadsToValues } = found;
  function apply(
    view: EditorView,
    picked: autocomplete.Completion,
    from: number,
    to: number,
  ): void {
    const insert = beforeCursor + afterCursor;
    view.dispatch({
      changes: { from, to: to + restOfWord, insert },
      selection: { anchor: from + beforeCursor.length },
      effects: afterCursor.endsWith(")") ? wroteParenthesis.of(from + insert.length - 1) : [],
      annotations: autocomplete.pickedCompletion.of(picked),
      userEvent: "input.complete",
    });
    if (leadsToValues) autocomplete.startCompletion(view);
  }
  return { label, info: meaning, sortText: String(rank).padStart(3, "0"), apply };
}
