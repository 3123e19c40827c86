// Wires the page's parts together.

import { Checker } from "./checker";
import { onChoice, options } from "./controls";
import { find } from "./dom";
import { onSave } from "./downloads";
import { Drafts } from "./drafts";
import { Direction, Editor } from "./editor/editor";
import { Engine } from "./engine";
import { FIRST_EXAMPLE, onExample, releaseExample } from "./examples";
import { onFile } from "./files";
import { MAX_FILE_BYTES, MAX_TEXT_LENGTH, requireAtMost } from "./limits";
import { fromFragment, toFragment } from "./link";
import { attempt, tell } from "./notice";
import { clearOutput } from "./output";

const UNDO = "Undo brings the earlier text back.";
const DIRECTIONS: Direction[] = ["undo", "redo"];

const engine = new Engine();
// The checker says why the engine gives no answer, so these two need not.
const editor = new Editor(find("editor", HTMLDivElement), {
  complete: (text, ...where) => engine.ask("complete", text, options(), ...where).catch(() => []),
  hover: (text, offset) => engine.ask("hover", text, options(), offset).catch(() => null),
  onEdit() {
    drafts.messages = [];
    changed();
  },
  onHistoryKey: (direction) => drafts.go(direction),
});
const drafts = new Drafts(editor, FIRST_EXAMPLE, () => {
  clearOutput();
  changed();
});
const checker = new Checker(engine, editor, () => drafts.messages);

function changed(): void {
  tell("");
  // The address would go on holding the old text.
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  drafts.keep();
  refresh();
}

function refresh(): void {
  void checker.refresh();
  releaseExample(editor.document.toString(), options());
  DIRECTIONS.forEach((it) => (find(it, HTMLButtonElement).disabled = !drafts.can(it)));
}

async function openFile(file: File): Promise<void> {
  requireAtMost(MAX_FILE_BYTES, file.size, "the file");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const opened = await engine.ask("open", file.name, bytes, options());
  const { text, version, compat, note, messages } = opened;
  requireAtMost(MAX_TEXT_LENGTH, text.length, "its text");
  const stem = file.name.replace(/(?<=.)\.[^.]*$/, "");
  drafts.open({ text, options: { version, compat, stem }, messages });
  editor.focus();
  tell(`Opened ${file.name}${note ? `; ${note}` : ""}. ${UNDO}`);
}

function followLink(): void {
  if (!location.hash) return;
  void attempt("The link was not opened", async () => {
    drafts.open(await fromFragment(location.hash));
    editor.focus();
  });
}

async function copyLink(): Promise<void> {
  history.replaceState(null, "", await toFragment(editor.document.toString(), options()));
  await attempt("The link is in the address bar, but was not copied", async () => {
    await navigator.clipboard.writeText(location.href);
    tell("Copied a link that holds the text. No server has it.");
  });
}

onChoice(changed);
onFile((file) => attempt(`${file.name} was not opened`, () => openFile(file)));
onExample((example) => {
  drafts.open(example);
  tell(`Opened an example. ${UNDO}`);
});
onSave(options, async (chosen) => (await checker.analyze(chosen)).output);
DIRECTIONS.forEach((it) => (find(it, HTMLButtonElement).onclick = () => drafts.go(it)));
find("link", HTMLButtonElement).onclick = () => attempt("No link was made", copyLink);
// The editor's keys follow the same test.
if (/Mac|iPhone|iPad/.test(navigator.platform)) {
  document.querySelectorAll(".modifier").forEach((it) => (it.textContent = "⌘"));
}
addEventListener("hashchange", followLink);
followLink();
refresh();
