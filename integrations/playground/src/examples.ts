import blur from "../../../fixtures/blur.hlsl";
import bindless from "../examples/bindless.rootsig";
import misfit from "../examples/misfit.hlsl";
import mistakes from "../examples/mistakes.rootsig";
import rayTracing from "../examples/ray-tracing.hlsl";

export const FIRST_TEXT: string = blur;

export const EXAMPLES: Map<string, string> = new Map([
  ["A compute shader", blur],
  ["A shader that does not fit", misfit],
  ["Bare text with mistakes", mistakes],
  ["Bindless tables", bindless],
  ["Ray tracing", rayTracing],
]);
