// The list of problems under the editor.

import { find, make, prose } from "./dom";
import { Editor } from "./editor/editor";
import { Message, Problem } from "./protocol";

const summary = find("summary", HTMLHeadingElement);
const list = find("problems", HTMLUListElement);

/** `ofFile` is what was wrong with the file that the text was made from. */
export function listProblems(ofFile: Message[], problems: Problem[], editor: Editor): void {
  const untold = ofFile.filter(({ code }) => problems.every((it) => it.code !== code));
  const items = [
    ...untold.map((it) => item(it, make("span", { className: "place" }, "in the file"))),
    ...problems.map((it) => itemInText(it, editor)),
  ];
  show(`${items.length || "No"} problem${items.length === 1 ? "" : "s"}`, items);
}

export function sayUnchecked(reason: string): void {
  show(`Not checked: ${reason}`, []);
}

function show(heading: string, items: HTMLLIElement[]): void {
  // A screen reader would announce even the same words.
  if (summary.textContent !== heading) summary.textContent = heading;
  list.replaceChildren(...items);
}

function itemInText(problem: Problem, editor: Editor): HTMLLIElement {
  const checked = editor.document;
  const line = checked.lineAt(problem.from);
  const position = `${line.number}:${problem.from - line.from + 1}`;
  const place = make(
    "button",
    { className: "place", onclick: () => editor.select(problem) },
    position,
  );
  const fixes = problem.fixes.map((fix) => {
    // The second click of a double one lands on the next problem's fix.
    const onclick = ({ detail }: MouseEvent) => detail < 2 && editor.applyFix(fix, checked);
    return make("button", { onclick }, ...prose(fix.title));
  });
  return item(problem, place, fixes);
}

function item(told: Message, place: HTMLElement, fixes: HTMLElement[] = []): HTMLLIElement {
  const { severity, code, message, notes } = told;
  return make(
    "li",
    { className: severity },
    place,
    make("strong", {}, `${severity}[${code}]`),
    ...prose(` ${message}`),
    ...notes.map((note) => make("p", {}, ...prose(note))),
    make("div", { className: "fixes" }, ...fixes),
  );
}
