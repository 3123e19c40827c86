// What rootsig adds to the Language Server Protocol. docs/editors.md describes it.

import {
  RequestType,
  TextDocumentIdentifier,
  TextDocumentPositionParams,
} from "vscode-languageclient/node";

export interface InitializationOptions {
  variant: string | null;
  dimInactive: boolean;
  /** The address of a diagnostic's page, with `{code}` in it. */
  codeLink: string;
}

export const SET_VARIANT = "rootsig.setVariant";

/** What `rootsig check` would make of a file. */
export interface Project {
  /** `null` if it would not read the file. */
  language: "hlsl" | "rootsig" | "settings" | null;
  variants: string[];
  /** The one that is shown. */
  variant: string | null;
}

export const projectRequest = new RequestType<
  { textDocument: TextDocumentIdentifier },
  Project,
  void
>("rootsig/project");

export type Language = "c" | "cpp" | "rust";

export interface CompileParams extends TextDocumentPositionParams {
  name?: string;
  emit: "container" | Language;
}

export type Compiled = { fileName: string } & ({ base64: string } | { text: string });

/** The names to choose from, where the position singles out no signature. */
interface Ambiguous {
  choices: string[];
}

export const compileRequest = new RequestType<CompileParams, Compiled | Ambiguous, void>(
  "rootsig/compile",
);

/** The signature at a position, or else the nearest. */
export interface Picture {
  /** `null` if the file is the signature's text. */
  name: string | null;
  /** `null` while the signature has an error. */
  svg: string | null;
}

/** The answer is `null` if the file has no signature. */
export const pictureRequest = new RequestType<TextDocumentPositionParams, Picture | null, void>(
  "rootsig/picture",
);
