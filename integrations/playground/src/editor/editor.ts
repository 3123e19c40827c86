import { defaultKeymap, history, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, Extension, Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

import { Fix, Problem, Range, Word } from "../protocol";
import { closers } from "./closers";
import { colours, setWords } from "./colours";
import { Completer, completion } from "./completion";
import { applyFix, diagnostic, diagnosticKeys } from "./diagnostics";
import { hover, Hoverer } from "./hover";

/** The way to go through the history. */
export type Direction = "undo" | "redo";

export interface Services {
  complete: Completer;
  hover: Hoverer;
  onEdit(): void;
  onHistoryKey(direction: Direction): void;
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, services: Services) {
    const go = (direction: Direction) => (): boolean => (services.onHistoryKey(direction), true);
    this.extensions = [
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      bracketMatching(),
      closers,
      indentUnit.of("    "),
      colours,
      completion(services.complete),
      hover(services.hover),
      diagnosticKeys,
      // Tab does not indent, so that it leads out of the editor.
      keymap.of([
        ...defaultKeymap,
        { key: "Mod-z", run: go("undo"), shift: go("redo") },
        { key: "Mod-y", run: go("redo") },
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Source", "aria-describedby": "keys" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && services.onEdit()),
    ];
    this.view = new EditorView({ parent });
  }

  /** The text, with its cursor and the edits that can be undone. */
  get state(): EditorState {
    return this.view.state;
  }

  get document(): Text {
    return this.state.doc;
  }

  /** Shows a new text, or one that was shown before. */
  load(text: string | EditorState): void {
    const isNew = typeof text === "string";
    this.view.setState(
      isNew ? EditorState.create({ doc: text, extensions: this.extensions }) : text,
    );
    this.view.dispatch({ scrollIntoView: true });
  }

  focus(): void {
    this.view.focus();
  }

  can(direction: Direction): boolean {
    return { undo: undoDepth, redo: redoDepth }[direction](this.state) > 0;
  }

  /** Undoes or redoes an edit, if there is one. */
  go(direction: Direction): boolean {
    return { undo, redo }[direction](this.view);
  }

  mark(problems: Problem[], words: Word[]): void {
    const diagnostics = problems.map((problem) => diagnostic(problem, this.document));
    const effects = setWords.of(words);
    this.view.dispatch(setDiagnostics(this.state, diagnostics), { effects });
  }

  select({ from, to }: Range): void {
    this.view.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true });
    this.view.focus();
  }

  applyFix(fix: Fix, checked: Text): void {
    applyFix(this.view, fix, checked);
  }
}
