import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { parseRawGrammar, Registry } from "vscode-textmate";

import { CHECKOUT, EXTENSION } from "./support/paths";

const GRAMMAR = join(EXTENSION, "syntaxes/rootsig.tmLanguage.json");

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(
    () => ({
      createOnigScanner: (patterns) => new OnigScanner(patterns),
      createOnigString: (text) => new OnigString(text),
    }),
  ),
  loadGrammar: async () => parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR),
});

/** Each piece of the text but for blanks and parentheses, with its scope. */
async function scopes(text: string) {
  const grammar = await registry.loadGrammar("source.rootsig");
  const pieces = text.split("\n").flatMap((line) => {
    return grammar!.tokenizeLine(line, null).tokens.map(({ startIndex, endIndex, scopes }) => {
      return [line.slice(startIndex, endIndex), scopes[1]?.replace(/\.rootsig$/, "")] as const;
    });
  });
  return pieces.filter(([piece]) => /[^\s()]/.test(piece));
}

test("each kind of word has its scope, in any case", async () => {
  assert.deepEqual(await scopes("staticsampler(s10 maxLOD = 1.5e3f FILTER_ANISOTROPIC) // CBV"), [
    ["staticsampler", "entity.name.function"],
    ["s10", "variable.other.register"],
    ["maxLOD", "variable.parameter"],
    ["=", "keyword.operator"],
    ["1.5e3f", "constant.numeric"],
    ["FILTER_ANISOTROPIC", "variable.other.enummember"],
    ["// CBV", "comment.line.double-slash"],
  ]);
});

test("every element and argument of the language is known", async () => {
  const text = readFileSync(join(CHECKOUT, "fixtures/round-trips/every-field.rootsig"), "utf8");
  const unknown = (await scopes(`${text}\nSpase`)).filter(([, scope]) => scope === undefined);
  assert.deepEqual(unknown, [["Spase", undefined]]);
});
