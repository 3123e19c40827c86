import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";

import { visiting } from "./support/harness";
import { Visit } from "./support/visit";

visiting("a link holds the text and the options", async (visit) => {
  const text = '// größe 😀\n#define A "CBV(b0)"\n#define B "CBV(b7)"';
  await visit.paste(text);
  await visit.choose("Signature", "B");
  await visit.choose("Version", "1.0");
  const shown = await visit.view("JSON");
  await visit.page.getByRole("button", { name: "Copy a link" }).click();
  await visit.notice("Copied");
  const link = await visit.page.evaluate(() => navigator.clipboard.readText());

  const friend = new Visit(await visit.page.context().newPage());
  await friend.page.goto(link);
  await friend.page.locator("#output", { hasText: "7" }).locator("pre").waitFor();
  assert.equal(await friend.text(), text);
  assert.equal(await friend.page.locator("#output").innerText(), shown);

  await visit.paste("CBV(b1)");
  assert.doesNotMatch(visit.page.url(), /#/);
});

visiting("a link that was saved goes on opening", async (visit) => {
  await visit.follow("#version=1.0&compat=dxc&view=dump&signature=&text=eJxzdgrTSDLXBAAHcwHG");
  await visit.page.locator("#output pre").waitFor();
  assert.equal(await visit.text(), "CBV(b7)");
  assert.equal(await visit.page.locator("#compat").inputValue(), "dxc");
});

visiting("a damaged or huge link is refused, and loses no typing", async (visit) => {
  await visit.paste("CBV(b1)");
  await visit.follow("#text=eJxzdgrTSDLXBAAH");
  assert.equal(await visit.notice("link"), "The link was not opened: it is cut short or damaged");
  await visit.follow(`#text=${deflateSync(Buffer.alloc(2 ** 26, " ")).toString("base64url")}`);
  assert.match(await visit.notice("limit"), /its text is over the limit of 1 MiB/);
  assert.equal(await visit.text(), "CBV(b1)");
});
