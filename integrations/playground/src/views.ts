// A built signature as elements of the page.

import { make } from "./dom";
import { MAX_SHOWN_FIELDS, MAX_SHOWN_LENGTH } from "./limits";
import { picture } from "./picture";
import { Built, Field } from "./protocol";

export function render({ content, blob }: Built): HTMLElement {
  if ("fields" in content) {
    return content.fields.length > MAX_SHOWN_FIELDS ? tooLarge() : table(content.fields, blob);
  }
  if ("svg" in content) {
    return content.svg.length > MAX_SHOWN_LENGTH ? tooLarge() : picture(content.svg);
  }
  return content.text.length > MAX_SHOWN_LENGTH ? tooLarge() : make("pre", {}, content.text);
}

function tooLarge(): HTMLElement {
  return make("p", {}, "This is too large to show, but it can be saved.");
}

function table(fields: Field[], blob: number[]): HTMLElement {
  const titles = ["Offset", "Bytes", "Field", "Value"].map((title) => make("th", {}, title));
  const groups = [...Map.groupBy(fields, (field) => field.owner)].map(([owner, own]) => {
    const heading = make("tr", {}, make("th", { colSpan: 4, scope: "rowgroup" }, owner));
    return make("tbody", {}, heading, ...own.map((field) => row(field, blob)));
  });
  return make("table", {}, make("thead", {}, make("tr", {}, ...titles)), ...groups);
}

function row({ start, end, name, value }: Field, blob: number[]): HTMLElement {
  const bytes = blob.slice(start, end).map((byte) => hex(byte, 2));
  const cells = [hex(start, 4), bytes.join(" "), name, value];
  return make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));
}

function hex(number: number, digits: number): string {
  return number.toString(16).padStart(digits, "0");
}
