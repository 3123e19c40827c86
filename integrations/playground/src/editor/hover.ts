import { Extension } from "@codemirror/state";
import { activateHover, closeHoverTooltips, hasHoverTooltips } from "@codemirror/view";
import { EditorView, hoverTooltip, keymap, Tooltip } from "@codemirror/view";

import { make } from "../dom";
import { Hover } from "../protocol";

export type Hoverer = (text: string, offset: number) => Promise<Hover | null>;

export function hover(describe: Hoverer): Extension {
  async function source(view: EditorView, offset: number): Promise<Tooltip | null> {
    const found = await describe(view.state.doc.toString(), offset);
    if (!found) return null;
    const dom = make("pre", { className: "hover", role: "status" }, found.text);
    return { pos: found.from, end: found.to, create: () => ({ dom }) };
  }
  const keys = keymap.of([
    { key: "Mod-i", run: showAtCursor },
    { key: "Escape", run: close },
  ]);
  return [hoverTooltip(source, { hideOnChange: true }), keys];
}

function showAtCursor(view: EditorView): boolean {
  const until = ({ selection }: { selection?: unknown }): boolean => selection !== undefined;
  activateHover(view, view.state.selection.main.head, 1, { until });
  return true;
}

function close(view: EditorView): boolean {
  const wasOpen = hasHoverTooltips(view.state);
  view.dispatch({ effects: closeHoverTooltips });
  return wasOpen;
}
