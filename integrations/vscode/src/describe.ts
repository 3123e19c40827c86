// What the program can say of a blob, a compiled shader or a library.

import type { Section } from "./page";
import type { Program } from "./program";

/** A line of `--message-format json`. */
interface Message {
  severity: string;
  code: string;
  message: string;
}

/** An item of `list --format json`. */
interface Listed {
  name: string | null;
}

/** The sections that have something to say. */
export async function describe(program: Program, bytes: Uint8Array): Promise<Section[]> {
  const run = (...args: string[]) =>
    program.run([...args, "-", "--no-config", "--message-format=json"], bytes);
  const [listed, picture, layout, resources] = await Promise.all([
    run("list", "--format=json"),
    run("explain", "--format=svg"),
    run("explain"),
    run("bindings"),
  ]);

  const sources: Section[] = [];
  const signatures: Listed[] = listed.succeeded ? JSON.parse(listed.stdout) : [];
  for (const { name } of signatures) {
    const source = await (name === null ? run("decompile") : run("decompile", `--entry=${name}`));
    const advice = messages(source.stderr).filter(({ code }) => code === "decompile-options");
    const comments = advice.map(({ message }) => `// ${message}\n`).join("");
    sources.push({
      title: name === null ? "Source" : `Source of ${name}`,
      text: comments + source.stdout,
    });
  }

  // A compiled shader need not have a signature.
  const isShader = resources.succeeded;
  const faults = messages(layout.stderr).filter(
    ({ code }) => !(isShader && code === "no-signature"),
  );
  const found = faults.map(({ severity, code, message }) => `${severity}[${code}]: ${message}`);
  const isBare = isShader && !layout.succeeded && faults.length === 0;
  const sections: Section[] = [
    { title: "Messages", text: isBare ? "No root signature is embedded." : found.join("\n") },
    { title: "Picture", picture: picture.succeeded ? { svg: picture.stdout } : undefined },
    ...sources,
    { title: "Resources", text: resources.stdout },
    { title: "Layout", text: layout.stdout },
  ];
  return sections.filter(({ text, picture }) => text || picture);
}

function messages(stderr: string): Message[] {
  const lines = stderr.split("\n").filter((line) => line.startsWith("{"));
  return lines.map((line) => JSON.parse(line));
}
