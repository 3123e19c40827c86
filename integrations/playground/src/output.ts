// The pane that shows the signature.

import { offerSignatures } from "./controls";
import { find, prose } from "./dom";
import { enableDownloads } from "./downloads";
import { Output } from "./protocol";
import { render } from "./views";

const pane = find("output", HTMLDivElement);
const failure = find("failure", HTMLParagraphElement);

let shown: { view: string; json: string } | undefined;

export function showOutput(output: Output, view: string): void {
  offerSignatures(output.names, output.name);
  if ("failure" in output) return showFailure(output.failure, view);
  failure.hidden = true;
  pane.classList.remove("stale");
  enableDownloads(output);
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
  enableDownloads(undefined);
}

export function clearOutput(): void {
  shown = undefined;
  pane.replaceChildren();
}
