import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { BrowserContextOptions } from "playwright-core";

import { at } from "../../scripts/paths";
import { serve } from "../../scripts/serve";
import { launch } from "./browser";
import { Visit } from "./visit";

const site = await serve();
const browser = await launch();
after(() => Promise.all([browser.close(), site.close()]));

/** A test on a fresh page, which must throw nothing and ask only for its own files. */
export function visiting(
  title: string,
  steps: (visit: Visit) => Promise<void>,
  device: BrowserContextOptions = {},
) {
  test(title, async (t) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, ...device });
    t.after(() => context.close());
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(String(fault.error())));
    context.on("console", (it) => it.type() === "error" && faults.push(it.text()));
    context.on("request", (request) => {
      const file = request.url().replace(site.address, "");
      const isOwn = ["", "main.js", "style.css", "worker.js", "engine.wasm"].includes(file);
      if (!isOwn || request.method() !== "GET") faults.push(`asked for ${request.url()}`);
    });
    const visit = new Visit(await context.newPage());
    await visit.page.goto(site.address);
    await visit.settled();
    await steps(visit);
    assert.deepEqual(faults, []);
  });
}

/** What the command line, built by `cargo build`, writes for the same input. */
export function rootsig(command: string, input?: Uint8Array | string) {
  return execFileSync(at("../../target/debug/rootsig"), command.split(" "), {
    cwd: at("../.."),
    input,
    stdio: "pipe",
  });
}
