// The text on the page and those that it has replaced, each with its options. None is ever dropped.

import { EditorState } from "@codemirror/state";

import { choose, options } from "./controls";
import { Direction, Editor } from "./editor/editor";
import { warn } from "./notice";
import { Message } from "./protocol";
import { Draft, Others, store, storeAll, stored } from "./storage";

export class Drafts {
  /** Those of the draft that is shown. */
  messages: Message[] = [];
  private others: Others = stored("others") ?? { undo: [], redo: [] };
  /** The editor as each was left, which a reload forgets. */
  private readonly states = new WeakMap<Draft, EditorState>();
  private areOthersStored = true;

  constructor(
    private readonly editor: Editor,
    first: Draft,
    private readonly onReplace: () => void,
  ) {
    this.show(stored("draft") ?? first);
  }

  open(draft: Draft): void {
    const old = this.current();
    this.show(draft);
    const isSame = JSON.stringify(old) === JSON.stringify(this.current());
    if (isSame) this.show(old);
    else this.others = { undo: [...this.others.undo, ...this.others.redo, old], redo: [] };
    this.replaced();
  }

  can(direction: Direction): boolean {
    return this.editor.can(direction) || this.others[direction].length > 0;
  }

  /** Goes through the edits to this draft, and then to the next draft. */
  go(direction: Direction): void {
    const next = this.editor.go(direction) ? undefined : this.others[direction].pop();
    if (!next) return;
    this.others[direction === "undo" ? "redo" : "undo"].push(this.current());
    this.show(next);
    this.replaced();
  }

  /** Stores the draft that is shown. */
  keep(): void {
    if (!store("draft", this.current()))
      warn("The browser does not store the text, so a reload would lose it.");
    else if (this.areOthersStored) warn("");
    else warn("The browser has no room for the earlier texts, so a reload would lose the longest.");
  }

  private current(): Draft {
    const { state } = this.editor;
    const draft = { text: state.doc.toString(), options: options(), messages: this.messages };
    this.states.set(draft, state);
    return draft;
  }

  private show(draft: Draft): void {
    choose(draft.options);
    this.messages = draft.messages ?? [];
    this.editor.load(this.states.get(draft) ?? draft.text);
  }

  private replaced(): void {
    this.areOthersStored = storeAll(this.current(), this.others);
    this.onReplace();
  }
}
