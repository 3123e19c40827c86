// A text and its options as the part of an address after `#`, which no server is sent.

import { base64url } from "rfc4648";

import { MAX_TEXT_LENGTH, requireAtMost } from "./limits";
import { Options } from "./protocol";
import { Draft } from "./storage";

const FORMAT: CompressionFormat = "deflate";

export async function toFragment(text: string, options: Options): Promise<string> {
  requireAtMost(MAX_TEXT_LENGTH, text.length, "the text");
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream(FORMAT));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = base64url.stringify(bytes, { pad: false });
  return `#${new URLSearchParams({ ...options, text: base64 })}`;
}

export async function fromFragment(fragment: string): Promise<Draft> {
  const { text = "", ...options } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  let unpacked = "";
  for await (const piece of unpack(text)) {
    unpacked += piece;
    requireAtMost(MAX_TEXT_LENGTH, unpacked.length, "its text");
  }
  return { text: unpacked, options };
}

async function* unpack(base64: string): AsyncGenerator<string> {
  try {
    const packed = new Blob([base64url.parse(base64, { loose: true }).slice()]).stream();
    const bytes = packed.pipeThrough(new DecompressionStream(FORMAT));
    const pieces = bytes.pipeThrough(new TextDecoderStream()).getReader();
    for (let piece = await pieces.read(); !piece.done; piece = await pieces.read()) {
      yield piece.value;
    }
  } catch {
    throw new Error("it is cut short or damaged");
  }
}
