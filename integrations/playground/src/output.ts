// The pane that shows the signature, and its downloads.

import { offerSignatures } from "./controls";
import { download, find, prose } from "./dom";
import { Built, Output } from "./protocol";
import { render } from "./views";

const EXTENSIONS: Record<string, string> = {
  picture: "svg",
  dump: "txt",
  json: "json",
  cpp: "hpp",
};

const pane = find("output", HTMLDivElement);
const failure = find("failure", HTMLParagraphElement);
const saveBlob = find("save-blob", HTMLButtonElement);
const saveView = find("save-view", HTMLButtonElement);

let shown: { view: string; json: string } | undefined;

export function showOutput(output: Output, view: string): void {
  offerSignatures(output.names, output.name);
  if ("failure" in output) return showFailure(output.failure, view);
  failure.hidden = true;
  pane.classList.remove("stale");
  offerDownloads(output, output.name ?? "signature", view);
  const json = JSON.stringify([output.blob, output.content]);
  if (json !== shown?.json) fill(render(output));
  shown = { view, json };
}

function fill(content: HTMLElement): void {
  if (!pane.contains(content)) pane.replaceChildren(content);
}

/** The last good output stays, dimmed, since most failures last only a few keys. */
export function showFailure(reason: string, view: string): void {
  if (shown?.view !== view) clearOutput();
  failure.replaceChildren(shown ? "Out of date: " : "Nothing to show: ", ...prose(reason));
  failure.hidden = false;
  pane.classList.add("stale");
  saveBlob.disabled = saveView.disabled = true;
}

export function clearOutput(): void {
  shown = undefined;
  pane.replaceChildren();
}

function offerDownloads({ blob, content }: Built, name: string, view: string): void {
  const text = "svg" in content ? content.svg : "text" in content ? content.text : undefined;
  saveBlob.disabled = false;
  saveBlob.onclick = (): void => download(`${name}.bin`, new Uint8Array(blob));
  saveView.disabled = text === undefined;
  saveView.onclick = (): void => download(`${name}.${EXTENSIONS[view]}`, text ?? "");
}
