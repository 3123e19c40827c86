// The two buttons that save.

import { download, find } from "./dom";
import { attempt } from "./notice";
import { Built, Options, Output } from "./protocol";

const EXTENSIONS: Record<string, string> = {
  picture: "svg",
  dump: "txt",
  json: "json",
  cpp: "hpp",
};

const saveBlob = find("save-blob", HTMLButtonElement);
const saveView = find("save-view", HTMLButtonElement);

export function enableDownloads(built: Built | undefined): void {
  saveBlob.disabled = !built;
  saveView.disabled = !built || "fields" in built.content;
}

/** Each builds anew, since what is shown may be for an earlier text or option. */
export function onSave(options: () => Options, build: (options: Options) => Promise<Output>): void {
  async function save(isBlob: boolean): Promise<void> {
    const chosen = options();
    const output = await build(chosen);
    if ("failure" in output) throw new Error(output.failure);
    const stem = [chosen.stem, output.name].filter(Boolean).join("_") || "signature";
    const { blob, content } = output;
    if (isBlob || "fields" in content) download(`${stem}.bin`, new Uint8Array(blob));
    else
      download(`${stem}.${EXTENSIONS[chosen.view]}`, "svg" in content ? content.svg : content.text);
  }
  saveBlob.onclick = () => attempt("Nothing was saved", () => save(true));
  saveView.onclick = () => attempt("Nothing was saved", () => save(false));
}
