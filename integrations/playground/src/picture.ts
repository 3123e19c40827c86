// The picture: inline, so that its names can be selected and found; in a shadow, to keep its styles in.

import { make } from "./dom";

const frame = make("div", { className: "picture" });
const shadow = frame.attachShadow({ mode: "open" });
const parser = new DOMParser();

/** Always the same element. A key changes few shapes, and the rest need not be laid out again. */
export function picture(svg: string): HTMLElement {
  const drawing = parser.parseFromString(svg, "image/svg+xml").documentElement;
  drawing.style.cssText = "display: block; width: 100%; height: auto";
  frame.style.setProperty("--natural-width", `${drawing.getAttribute("width")}px`);
  if (shadow.firstElementChild) update(shadow.firstElementChild, drawing);
  else shadow.append(drawing);
  return frame;
}

function update(shown: Element, wanted: Element): void {
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  const [old, fresh] = [[...shown.children], [...wanted.children]];
  for (const [index, shape] of fresh.entries()) {
    const before = old[index];
    if (!before) shown.append(shape);
    else if (!before.isEqualNode(shape)) before.replaceWith(shape);
  }
  old.slice(fresh.length).forEach((shape) => shape.remove());
}
