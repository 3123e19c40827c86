// The text and its options, kept so that reloading the tab loses nothing.

import { Options } from "./protocol";

const KEY = "rootsig-draft";

export interface Draft {
  text: string;
  options: Options;
}

export function keepDraft(draft: Draft): void {
  sessionStorage.setItem(KEY, JSON.stringify(draft));
}

export function keptDraft(): Draft | null {
  return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
}
