// The menus and tabs that hold the options.

import { find, make } from "./dom";
import { Options } from "./protocol";

const version = find("version", HTMLSelectElement);
const compat = find("compat", HTMLSelectElement);
const signature = find("signature", HTMLSelectElement);
const views = [...find("views", HTMLFieldSetElement).querySelectorAll("input")];

/** Outlasts the menu's entries, which come and go as a name is typed. */
let chosenSignature = "";
let stem = "";

export function options(): Options {
  const view = views.find((it) => it.checked)?.value ?? "";
  return { version: version.value, compat: compat.value, view, signature: chosenSignature, stem };
}

/** Ignores values that the controls lack. Only the view and the compiler outlast a text. */
export function choose(wanted: Partial<Options>): void {
  select(version, wanted.version ?? "");
  select(compat, wanted.compat);
  views.filter((it) => it.value === wanted.view).forEach((it) => (it.checked = true));
  chosenSignature = wanted.signature ?? "";
  stem = wanted.stem ?? "";
}

function select(menu: HTMLSelectElement, value: string | undefined): void {
  [...menu.options].filter((it) => it.value === value).forEach((it) => (it.selected = true));
}

export function offerSignatures(names: string[], shown: string | null): void {
  const offered = [...signature.options].map((option) => option.value);
  if (offered.join() !== names.join()) {
    signature.replaceChildren(...names.map((name) => make("option", { value: name }, name)));
  }
  signature.value = shown ?? "";
  signature.hidden = names.length === 0;
}

export function onChoice(listener: () => void): void {
  signature.addEventListener("change", () => (chosenSignature = signature.value));
  [version, compat, signature, ...views].forEach((it) => it.addEventListener("change", listener));
}
