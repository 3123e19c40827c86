// What a visitor does and sees. Each step waits until the page has answered it.

import { readFileSync } from "node:fs";
import { Page } from "playwright-core";

import { at } from "../../scripts/paths";

export class Visit {
  constructor(readonly page: Page) {}

  settled() {
    return this.page.locator("#results[aria-busy=false]").waitFor({ state: "attached" });
  }

  async paste(text: string) {
    await this.page.getByRole("textbox", { name: "Source" }).focus();
    await this.press("Control+A", "Delete");
    await this.page.locator(".cm-content").evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    }, text);
    await this.settled();
  }

  async type(text: string) {
    await this.page.keyboard.type(text);
    await this.settled();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  /** Waits until this heads the list of completions, and takes it. */
  async accept(label: string) {
    const list = this.page.locator(".cm-tooltip-autocomplete:not([class*=disabled])");
    await list.locator("[aria-selected]").getByText(label, { exact: true }).waitFor();
    // The editor ignores keys just after the list opens, lest they were meant for the text.
    await this.page.waitForTimeout(100);
    await this.press("Enter");
  }

  async choose(menu: string, label: string) {
    await this.page.getByRole("combobox", { name: menu }).selectOption({ label });
    await this.settled();
  }

  async view(name: string) {
    await this.page.getByRole("radio", { name }).check();
    await this.settled();
    return this.page.locator("#output").innerText();
  }

  /** Returns what the page says of the file. */
  async drop(name: string, content: Uint8Array | string) {
    await this.page.evaluate(
      ({ name, base64 }) => {
        const dataTransfer = new DataTransfer();
        const bytes = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
        const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
        document.querySelector(".cm-content")?.dispatchEvent(drop);
      },
      { name, base64: Buffer.from(content).toString("base64") },
    );
    return this.notice(name);
  }

  async notice(about: string) {
    const notice = await this.page.locator("#notice", { hasText: about }).innerText();
    await this.settled();
    return notice;
  }

  async download(button: string) {
    const started = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: button }).click();
    const download = await started;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async text() {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  problems() {
    return this.page.locator("#problems strong").allTextContents();
  }

  wordsInPicture() {
    return this.page.locator("#output svg text").allTextContents();
  }

  screenshot(name: string) {
    return this.page.screenshot({ path: at(`target/screenshots/${name}.png`), fullPage: true });
  }
}
