// What the page asks of the engine, whose side of it is `engine/src`. Offsets count UTF-16 units.

export interface Calls {
  analyze(text: string, options: Options): Analysis;
  complete(text: string, options: Options, offset: number, isUnasked: boolean): Completion[];
  hover(text: string, options: Options, offset: number): Hover | null;
  open(name: string, bytes: Uint8Array, options: Options): Opened;
}

export interface Question {
  id: number;
  call: keyof Calls;
  parameters: unknown[];
}

export type Reply = { id: number; answer: unknown } | { id: number; refusal: string };

export interface Options {
  /** Empty where the text's comments decide. */
  version: string;
  compat: string;
  view: string;
  /** The name of the signature to show, or else empty. */
  signature: string;
  /** The name of the file that was opened, without its extension, or else empty. */
  stem: string;
}

export interface Range {
  from: number;
  to: number;
}

export interface Analysis {
  problems: Problem[];
  words: Word[];
  output: Output;
}

export interface Message {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  notes: string[];
}

export interface Problem extends Message, Range {
  fixes: Fix[];
}

export interface Fix {
  title: string;
  changes: (Range & { insert: string })[];
}

export interface Word extends Range {
  role: "element" | "argument" | "register" | "number" | "value";
}

export type Output = { names: string[]; name: string | null } & (Built | { failure: string });

export interface Built {
  blob: number[];
  content: Content;
}

export type Content = { svg: string } | { text: string } | { fields: Field[] };

export interface Field {
  start: number;
  end: number;
  owner: string;
  name: string;
  value: string;
}

export interface Completion extends Range {
  label: string;
  filterText: string;
  meaning: string;
  beforeCursor: string;
  afterCursor: string;
  leadsToValues: boolean;
}

export interface Hover extends Range {
  text: string;
}

export interface Opened {
  text: string;
  /** With `compat`, the options under which the text gives the file's bytes, if they matter. */
  version?: string;
  compat?: string;
  note: string | null;
  messages: Message[];
}
