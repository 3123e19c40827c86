// HLSL is coloured by its look, and a signature's words by what the engine says they are.

import { StreamLanguage, StringStream, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, DecorationSet, EditorView } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { Word } from "../protocol";

const KEYWORDS =
  "break case cbuffer const continue default discard do else for groupshared if in inout " +
  "namespace out packoffset register return static struct switch typedef void while";

function directive(stream: StringStream): string {
  stream.match(/^\s*\w*/);
  return "keyword";
}

const hlsl = clike({
  name: "hlsl",
  keywords: Object.fromEntries(KEYWORDS.split(" ").map((word) => [word, true])),
  hooks: { "#": directive },
  indentStatements: false,
  dontAlignCalls: true,
});

export const setWords = StateEffect.define<Word[]>();

function marks(words: Word[]): DecorationSet {
  const marked = words.filter(({ from, to }) => from < to);
  return Decoration.set(
    marked.map(({ from, to, role }) => Decoration.mark({ class: role }).range(from, to)),
  );
}

const words = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, changes }) {
    const fresh = effects.find((effect) => effect.is(setWords));
    return fresh ? marks(fresh.value) : old.map(changes);
  },
  provide: (field) => Prec.highest(EditorView.decorations.from(field)),
});

export const colours: Extension = [
  StreamLanguage.define(hlsl),
  syntaxHighlighting(classHighlighter),
  words,
];
