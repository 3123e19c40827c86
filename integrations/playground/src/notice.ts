// The lines that tell how the last action went, and what goes on being wrong.

import { find } from "./dom";

const notice = find("notice", HTMLParagraphElement);
const warning = find("warning", HTMLParagraphElement);

export function tell(message: string, kind: "news" | "failure" = "news"): void {
  notice.textContent = message;
  notice.className = kind;
}

export function warn(message: string): void {
  // A screen reader would announce even the same words.
  if (warning.textContent !== message) warning.textContent = message;
}

export function reasonFor(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs an action. If that fails, says what was not done, and why. */
export async function attempt(notDone: string, action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    tell(`${notDone}: ${reasonFor(error)}`, "failure");
  }
}
