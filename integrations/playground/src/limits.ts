// Each is far above real use, and keeps the page from freezing.

const MIB = 1024 * 1024;

/** As on the command line. */
export const MAX_FILE_BYTES = 16 * MIB;

/** Characters in the editor, or in a link. */
export const MAX_TEXT_LENGTH = MIB;

/** Characters of a picture or a listing, past which it can only be downloaded. */
export const MAX_SHOWN_LENGTH = MIB;

export const MAX_SHOWN_FIELDS = 10_000;

export function requireAtMost(limit: number, size: number, what: string): void {
  if (size > limit) throw new Error(`${what} is over the limit of ${limit / MIB} MiB`);
}
