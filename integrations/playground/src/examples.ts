// The menu of examples.

import blur from "../../../fixtures/blur.hlsl";
import bindingErrors from "../examples/binding-errors.hlsl";
import bindless from "../examples/bindless.rootsig";
import mistakes from "../examples/mistakes.rootsig";
import rayTracing from "../examples/ray-tracing.hlsl";
import { find, make } from "./dom";
import { Options } from "./protocol";
import { Draft } from "./storage";

const EXAMPLES: Record<string, string> = {
  "A compute shader": blur,
  "A shader that does not fit": bindingErrors,
  "Bare text with mistakes": mistakes,
  "Bindless tables": bindless,
  "Ray tracing": rayTracing,
};

export const FIRST_EXAMPLE: Draft = { text: blur, options: {} };

const menu = find("examples", HTMLSelectElement);

export function onExample(listener: (example: Draft) => void): void {
  menu.append(...Object.keys(EXAMPLES).map((title) => make("option", {}, title)));
  menu.onchange = (): void => listener({ text: EXAMPLES[menu.value] ?? "", options: {} });
}

/** Lets an example be picked again once it is changed. Until then, arrow keys lead on from it. */
export function releaseExample(text: string, { version }: Options): void {
  if (version || text !== EXAMPLES[menu.value]?.replaceAll("\r\n", "\n")) menu.value = "";
}
