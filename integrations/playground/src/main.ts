// Wires the page's parts together.

import { Checker } from "./checker";
import { choose, onChoice, options } from "./controls";
import { find, make } from "./dom";
import { keepDraft, keptDraft } from "./draft";
import { Editor } from "./editor/editor";
import { Engine } from "./engine";
import { EXAMPLES, FIRST_TEXT } from "./examples";
import { onFile } from "./files";
import { MAX_FILE_BYTES, MAX_TEXT_LENGTH, requireAtMost } from "./limits";
import { fromFragment, toFragment } from "./link";
import { attempt, tell } from "./notice";
import { clearOutput } from "./output";
import { Options } from "./protocol";

const UNDO = "Undo brings the earlier text back.";

const draft = keptDraft();
const engine = new Engine();
// The checker says why the engine gives no answer, so these two need not.
const editor = new Editor(find("editor", HTMLDivElement), draft?.text ?? FIRST_TEXT, {
  complete: (text, ...where) => engine.ask("complete", text, options(), ...where).catch(() => []),
  hover: (text, offset) => engine.ask("hover", text, options(), offset).catch(() => null),
  onEdit: changed,
});
const checker = new Checker(engine, editor, find("results", HTMLElement));

function changed(): void {
  void checker.refresh();
  tell("");
  // The address would go on holding the old text.
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  const text = editor.document.toString();
  void attempt("A reload would lose the text", async () => keepDraft({ text, options: options() }));
}

function open(text: string, chosen: Partial<Options>): void {
  choose({ signature: "", ...chosen });
  clearOutput();
  editor.replace(text);
  changed();
}

async function openFile(file: File): Promise<void> {
  requireAtMost(MAX_FILE_BYTES, file.size, "the file");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { text, version, note } = await engine.ask("open", file.name, bytes, options());
  requireAtMost(MAX_TEXT_LENGTH, text.length, "its text");
  open(text, { version: version ?? undefined });
  tell(`Opened ${file.name}${note ? `; ${note}` : ""}. ${UNDO}`);
}

function followLink(): void {
  if (!location.hash) return;
  void attempt("The link was not opened", async () => open(...(await fromFragment(location.hash))));
}

async function copyLink(): Promise<void> {
  history.replaceState(null, "", await toFragment(editor.document.toString(), options()));
  await attempt("The link is in the address bar, but was not copied", async () => {
    await navigator.clipboard.writeText(location.href);
    tell("Copied a link that holds the text. No server has it.");
  });
}

function offerExamples(menu: HTMLSelectElement): void {
  menu.append(...[...EXAMPLES].map(([title, value]) => make("option", { value }, title)));
  menu.onchange = (): void => {
    open(menu.value, {});
    // Arrow keys change the menu step by step, so they must go on reaching it.
    menu.focus();
    tell(`Opened an example. ${UNDO}`);
  };
}

choose(draft?.options ?? {});
onChoice(changed);
onFile((file) => attempt(`${file.name} was not opened`, () => openFile(file)));
offerExamples(find("examples", HTMLSelectElement));
find("link", HTMLButtonElement).onclick = () => attempt("No link was made", copyLink);
addEventListener("hashchange", followLink);
followLink();
void checker.refresh();
