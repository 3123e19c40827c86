// What a visitor does and sees. Each step waits until the page has answered it.

import { Page } from "playwright-core";

import { at } from "../../scripts/paths";
import { ENGINE } from "./browser";
import { savedBy } from "./downloads";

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
      // Firefox's `ClipboardEvent` takes no data.
      editor.dispatchEvent(
        Object.assign(new Event("paste", { cancelable: true }), { clipboardData }),
      );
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

  /** Waits until this heads the list of completions. */
  suggests(label: string) {
    const list = this.page.locator(".cm-tooltip-autocomplete:not([class*=disabled])");
    return list.locator("[aria-selected]").getByText(label, { exact: true }).waitFor();
  }

  async accept(label: string, key = "Enter") {
    await this.suggests(label);
    await this.press(key);
  }

  async click(button: string) {
    await this.page.getByRole("button", { name: button }).click();
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Goes to a link on this page, and waits for a piece of its text if it is to open. */
  async follow(fragment: string, piece = "") {
    await this.page.evaluate((fragment) => (location.hash = fragment), fragment);
    await this.page.locator(".cm-content", { hasText: piece }).waitFor();
    await this.settled();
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

  download(button: string) {
    return savedBy(this.page, () => this.click(button));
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
    const path = at(`target/screenshots/${ENGINE}/${name}.png`);
    return this.page.screenshot({ path, fullPage: true });
  }
}
