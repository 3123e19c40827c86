// The list of problems under the editor.

import { Text } from "@codemirror/state";

import { find, make, prose } from "./dom";
import { Editor } from "./editor/editor";
import { Problem } from "./protocol";

const summary = find("summary", HTMLHeadingElement);
const list = find("problems", HTMLUListElement);

export function listProblems(problems: Problem[], editor: Editor): void {
  const { length } = problems;
  show(`${length || "No"} problem${length === 1 ? "" : "s"}`, problems, editor);
}

export function sayUnchecked(reason: string, editor: Editor): void {
  show(`Not checked: ${reason}`, [], editor);
}

function show(heading: string, problems: Problem[], editor: Editor): void {
  // A screen reader would announce even the same words.
  if (summary.textContent !== heading) summary.textContent = heading;
  list.replaceChildren(...problems.map((problem) => item(problem, editor.document, editor)));
}

function item(problem: Problem, checked: Text, editor: Editor): HTMLLIElement {
  const { from, severity, code, message, notes, fixes } = problem;
  const line = checked.lineAt(from);
  const place = `${line.number}:${from - line.from + 1}`;
  return make(
    "li",
    { className: severity },
    make("button", { className: "place", onclick: () => editor.select(problem) }, place),
    make("strong", {}, `${severity}[${code}]`),
    ...prose(` ${message}`),
    ...notes.map((note) => make("p", {}, ...prose(note))),
    make(
      "div",
      { className: "fixes" },
      ...fixes.map((fix) =>
        make("button", { onclick: () => editor.mend(fix, checked) }, ...prose(fix.title)),
      ),
    ),
  );
}
