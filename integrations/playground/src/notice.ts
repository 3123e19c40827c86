// The line that tells how the last action went.

import { find } from "./dom";

const notice = find("notice", HTMLParagraphElement);

export function tell(message: string, kind: "news" | "failure" = "news"): void {
  notice.textContent = message;
  notice.className = kind;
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
