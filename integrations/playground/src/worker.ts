// Runs the libraries off the page's thread, so that no text can hold up typing.

import load, * as engine from "../target/bindings/engine.js";
import { Calls, Question, Reply } from "./protocol";

const calls: Calls = {
  analyze: (text, options) => JSON.parse(engine.analyze(text, JSON.stringify(options))),
  complete: (text, options, offset, isUnasked) =>
    JSON.parse(engine.complete(text, JSON.stringify(options), offset, isUnasked)),
  hover: (text, options, offset) => JSON.parse(engine.hover(text, JSON.stringify(options), offset)),
  open: (name, bytes, options) => JSON.parse(engine.open(name, bytes, JSON.stringify(options))),
};

const loading: Promise<unknown> = load({ module_or_path: "engine.wasm" });

function replyTo({ id, call, parameters }: Question): Reply {
  try {
    return { id, answer: Reflect.apply(calls[call], calls, parameters) };
  } catch (thrown) {
    // The engine refuses with a string. Anything else leaves its memory in doubt.
    if (typeof thrown !== "string") throw thrown;
    return { id, refusal: thrown };
  }
}

addEventListener("message", ({ data }: MessageEvent<Question>): void => {
  loading.then(() => postMessage(replyTo(data))).catch(reportError);
});
