import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

import { Fix, Problem, Range, Word } from "../protocol";
import { colours, setWords } from "./colours";
import { Completer, completion } from "./completion";
import { diagnostic, diagnosticKeys, mend } from "./diagnostics";
import { hover, Hoverer } from "./hover";

export interface Services {
  complete: Completer;
  hover: Hoverer;
  onEdit(): void;
}

export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, text: string, services: Services) {
    const extensions = [
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      bracketMatching(),
      closeBrackets(),
      indentUnit.of("    "),
      colours,
      completion(services.complete),
      hover(services.hover),
      diagnosticKeys,
      // Tab is left alone, so that it leads out of the editor.
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Source", "aria-describedby": "keys" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && services.onEdit()),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
  }

  get document(): Text {
    return this.view.state.doc;
  }

  /** One step of undo brings the old text back. */
  replace(text: string): void {
    this.view.dispatch({
      changes: { from: 0, to: this.document.length, insert: text },
      selection: { anchor: 0 },
      annotations: isolateHistory.of("full"),
      scrollIntoView: true,
    });
    this.view.focus();
  }

  mark(problems: Problem[], words: Word[]): void {
    const diagnostics = problems.map((problem) => diagnostic(problem, this.document));
    const effects = setWords.of(words);
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics), { effects });
  }

  select({ from, to }: Range): void {
    this.view.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true });
    this.view.focus();
  }

  mend(fix: Fix, checked: Text): void {
    mend(this.view, fix, checked);
  }
}
