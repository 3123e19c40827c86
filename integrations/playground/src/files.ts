// The two ways to hand the page a file: its button, and a drop anywhere.

import { find } from "./dom";
import { tell } from "./notice";

export function onFile(listener: (file: File) => void): void {
  const picker = find("file", HTMLInputElement);
  find("open", HTMLButtonElement).onclick = (): void => picker.click();
  picker.onchange = (): void => {
    [...(picker.files ?? [])].forEach(listener);
    picker.value = "";
  };

  function drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Else the editor would insert the file's bytes, or the browser would leave the page for it.
    event.stopPropagation();
    event.preventDefault();
    if (event.type !== "drop") return;
    const files = [...event.dataTransfer.files];
    if (files.length === 1) files.forEach(listener);
    else tell("Drop one file at a time.", "failure");
  }
  addEventListener("dragover", drag, { capture: true });
  addEventListener("drop", drag, { capture: true });
}
