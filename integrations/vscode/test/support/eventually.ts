import { setTimeout } from "node:timers/promises";

/** Only a failing test waits this long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

const POLL_MS = 50;

/** Tries until nothing is thrown. */
export async function eventually<T>(
  attempt: () => T | Promise<T>,
  patience = PATIENCE_MS,
): Promise<T> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await setTimeout(POLL_MS);
    }
  }
}
