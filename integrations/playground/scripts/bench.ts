// `npm run bench [FILE...]` types in each file's signature, and times each key from its event
// until the marks, the problems and the picture are laid out.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { launch } from "../test/support/browser";
import { Visit } from "../test/support/visit";
import { at } from "./paths";
import { serve } from "./serve";
import { compressedSize } from "./size";

const KEYS = 400;

/** Milliseconds from a key's event. */
interface Times {
  /** Until the editor has it in its text, and the compiler is asked. */
  typed: number;
  answered: number;
}

/** Runs in the page. */
function timeNextKey(): { times: Promise<Times> } {
  const { promise, resolve } = Promise.withResolvers<Times>();
  const results = document.getElementById("results") as HTMLElement;
  addEventListener(
    "keydown",
    ({ timeStamp }) => {
      let typed = NaN;
      new MutationObserver((_, observer) => {
        if (results.ariaBusy === "true") return void (typed = performance.now() - timeStamp);
        observer.disconnect();
        results.getBoundingClientRect();
        resolve({ typed, answered: performance.now() - timeStamp });
      }).observe(results, { attributeFilter: ["aria-busy"] });
    },
    { once: true, capture: true },
  );
  return { times: promise };
}

/** Each key changes the first register's number, so that all is drawn again. */
async function timeKeys(visit: Visit, text: string): Promise<Times[]> {
  await visit.paste(text);
  await visit.press("Control+Home");
  const line = text.split("\n").findIndex((it) => /(CBV|SRV|RootConstants)\(/.test(it));
  await visit.press(...Array<string>(line).fill("ArrowDown"));
  await visit.page.locator(".register").first().dblclick();
  await visit.press("ArrowRight");
  await visit.type("77");
  const times: Times[] = [];
  for (let key = 0; key < KEYS; key++) {
    const timer = await visit.page.evaluateHandle(timeNextKey);
    await visit.page.keyboard.press(key % 2 === 0 ? "7" : "Backspace");
    times.push(await timer.evaluate((it) => it.times));
  }
  if (await visit.page.locator("#failure").isVisible()) throw new Error("it does not compile");
  return times;
}

function percentiles(times: number[]): string {
  times.sort((a, b) => a - b);
  return [0.5, 0.95].map((part) => `${times[KEYS * part]?.toFixed(1)} ms`).join(", ");
}

const [site, browser] = await Promise.all([serve(), launch()]);
const files = [
  at("../../fixtures/blur.hlsl"),
  at("examples/bindless.rootsig"),
  ...process.argv.slice(2),
];
for (const file of files) {
  const visit = new Visit(await browser.newPage());
  await visit.page.goto(site.address);
  const times = await timeKeys(visit, readFileSync(file, "utf8"));
  console.log(`${basename(file)}, 50th and 95th percentile`);
  console.log(`  typed: ${percentiles(times.map((it) => it.typed))}`);
  console.log(`  answered: ${percentiles(times.map((it) => it.answered))}`);
  await visit.page.close();
}
console.log(`the page is ${compressedSize()} bytes with gzip`);
await Promise.all([browser.close(), site.close()]);
