// The drafts, kept so that reloading the tab loses nothing.

import { Message, Options } from "./protocol";

/** A text, and all that goes with it. */
export interface Draft {
  text: string;
  options: Partial<Options>;
  /** What was wrong with the file that the text was made from, until that is edited. */
  messages?: Message[];
}

/** The drafts that Undo and Redo lead to, the next one last. */
export interface Others {
  undo: Draft[];
  redo: Draft[];
}

interface Stored {
  draft: Draft;
  others: Others;
}

/** Null also if the browser blocks storage. */
export function stored<Key extends keyof Stored>(key: Key): Stored[Key] | null {
  try {
    return JSON.parse(sessionStorage.getItem(`rootsig-${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Gives whether the browser took it. */
export function store<Key extends keyof Stored>(key: Key, value: Stored[Key]): boolean {
  try {
    sessionStorage.setItem(`rootsig-${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Gives whether there was room for all. The longest are left out first, being likeliest files. */
export function storeAll(draft: Draft, { undo, redo }: Others): boolean {
  const kept = [...undo, ...redo].sort((a, b) => a.text.length - b.text.length);
  const isKept = (it: Draft): boolean => kept.includes(it);
  const fits = (): boolean =>
    store("others", { undo: undo.filter(isKept), redo: redo.filter(isKept) }) &&
    store("draft", draft);
  while (!fits()) if (!kept.pop()) return false;
  return kept.length === undo.length + redo.length;
}
