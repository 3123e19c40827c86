// What a user does and sees in a window of VS Code. Each step waits for its own effect.

import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { Frame, Locator, Page } from "playwright-core";

import { eventually } from "./eventually";

/** How long a step waits before it is tried again. */
const RETRY_MS = 5000;

export class Window {
  readonly editor: Locator;
  readonly suggestions: Locator;
  readonly hover: Locator;
  readonly notifications: Locator;
  private readonly picker: Locator;

  constructor(readonly page: Page) {
    this.editor = page.locator(".editor-group-container.active .editor-instance > .monaco-editor");
    this.suggestions = page.locator(".suggest-widget.visible .monaco-list-row");
    this.hover = page.locator(".monaco-hover:visible");
    this.notifications = page.locator(".notification-toast");
    this.picker = page.locator(".quick-input-widget:visible");
  }

  /** Types key by key, as fast as the editor takes them. */
  type(text: string): Promise<void> {
    return this.page.keyboard.type(text);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Runs a command by its title in the palette. */
  async run(title: string): Promise<void> {
    await this.search(`>${title}`, title);
    await this.pick(title);
  }

  /** Opens a file of the workspace. */
  async open(name: string): Promise<void> {
    await this.search(name, basename(name));
    await this.pick(basename(name));
    await this.page.locator(".tab.active", { hasText: basename(name) }).waitFor();
  }

  /** Opens a text file, and waits until keys go to it. */
  async edit(name: string): Promise<void> {
    await this.open(name);
    await this.editor.and(this.page.locator(`.focused[data-uri$="/${name}"]`)).waitFor();
  }

  /** Chooses from the list at the top of the window. */
  async pick(label: string): Promise<void> {
    await this.choice(label).click();
  }

  /** Puts the cursor in some text on the screen: after its first character, unless told. */
  async goTo(text: string, { after } = { after: text.slice(0, 1) }): Promise<void> {
    const lines = await eventually(async () => {
      const shown = await this.text();
      assert.ok(shown.includes(text), shown);
      return shown.slice(0, shown.indexOf(text)).split("\n");
    });
    await this.goToPosition(lines.length, (lines.at(-1)?.length ?? 0) + after.length + 1);
  }

  async goToPosition(line: number, column: number): Promise<void> {
    await this.search(`:${line}:${column}`, `line ${line}`);
    await this.press("Enter");
    await this.showsStatus(`Ln ${line}, Col ${column}`);
  }

  /** The lines on the screen. Without `hints`, they are as they would be saved. */
  text({ hints } = { hints: false }): Promise<string> {
    return this.editor.evaluate((editor, hints) => {
      // The lines are found and read in one step, since each redraw replaces them.
      const lines = [...editor.querySelectorAll(".view-lines > .view-line")];
      lines.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
      const selector = hints ? "span > span" : "span > span:not([class*=dyn-rule])";
      const pieces = lines.map((line) => [...line.querySelectorAll(`:scope > ${selector}`)]);
      const text = pieces.map((line) => line.map((it) => it.textContent).join("")).join("\n");
      return text.replaceAll("\u00a0", " ");
    }, hints);
  }

  shows(expected: string): Promise<void> {
    return eventually(async () => assert.equal(await this.text(), expected));
  }

  /** Ignores indentation and a last `)`, which VS Code adds only once it has loaded the language. */
  showsLines(...expected: string[]): Promise<void> {
    return eventually(async () => {
      const typed = (await this.text()).replace(/(?<=\n *)\n\)$|\)$/, "").replace(/^ +/gm, "");
      assert.deepEqual(typed.split("\n"), expected);
    });
  }

  /** Waits until the list is open, and Enter would accept this item. */
  suggests(label: string): Promise<void> {
    const focused = this.suggestions.and(this.page.locator(".focused"));
    return focused.getByText(label, { exact: true }).waitFor();
  }

  /** Accepts a suggestion, and waits for the text that should come of it. */
  async accept(label: string, expected: string): Promise<void> {
    await this.suggests(label);
    await this.press("Enter");
    await this.shows(expected);
  }

  /** Waits until the editor holds this many closing marks for its own, and would step over them. */
  stepsOver(count: number): Promise<void> {
    const marks = this.editor.locator(".auto-closed-character");
    return eventually(async () =>
      assert.equal((await marks.allInnerTexts()).join("").length, count),
    );
  }

  /** Waits until this text, and no other, is dimmed. */
  dims(expected: string): Promise<void> {
    const pieces = this.editor.locator(".squiggly-inline-unnecessary:not([class*=dyn-rule])");
    return eventually(async () => {
      const text = (await pieces.allTextContents()).join("");
      assert.equal(text.replaceAll("\u00a0", " "), expected);
    });
  }

  showsHint(hint: string): Promise<void> {
    return eventually(async () => {
      const shown = await this.text({ hints: true });
      assert.ok(shown.includes(hint), shown);
    });
  }

  showsStatus(text: string | RegExp): Promise<void> {
    return this.page.locator(".statusbar-item", { hasText: text }).first().waitFor();
  }

  /** Waits until the open file has this many marks under its text. */
  marks(kind: "error" | "warning", count: number): Promise<void> {
    const marks = this.editor.locator(`.squiggly-${kind}`);
    return eventually(async () => assert.equal(await marks.count(), count));
  }

  /** Waits until the workspace has this many warnings, in open files or closed ones. */
  countsWarnings(count: number): Promise<void> {
    const counts = this.page.locator('[id="status.problems"]');
    return eventually(async () =>
      assert.match(await counts.innerText(), RegExp(`\\b${count}\\s*$`)),
    );
  }

  /** Waits until the hover at the cursor has this text. */
  hovers(text: string | RegExp): Promise<void> {
    // A hover keeps what was known when it opened.
    return eventually(async () => {
      await this.press("Escape", "Control+k", "Control+i");
      await this.hover.filter({ hasText: text }).first().waitFor({ timeout: RETRY_MS });
    });
  }

  notifies(text: string): Promise<void> {
    return this.notifications.filter({ hasText: text }).waitFor();
  }

  /** Waits until a line with this text is held at the top of the editor. */
  sticks(text: string): Promise<void> {
    return this.editor.locator(".sticky-line-content", { hasText: text }).waitFor();
  }

  /** Applies the quick fix at the cursor that has this in its title. */
  async fix(title: string): Promise<void> {
    const action = this.page.locator(".action-widget .monaco-list-row.focused", { hasText: title });
    await eventually(async () => {
      await this.press("Escape", "Control+.");
      await action.waitFor({ timeout: RETRY_MS });
    });
    await this.press("Enter");
  }

  /** Gives a path to the dialog that opens or saves a file. */
  async answerDialog(path: string): Promise<void> {
    const input = this.picker.locator("input[type=text]");
    await this.choice("..").waitFor();
    // The dialog ignores Enter while it lists a folder, and may then put that folder's path back.
    await eventually(async () => {
      if (await this.picker.isVisible()) {
        await input.fill(path, { timeout: RETRY_MS });
        await input.press("Enter", { timeout: RETRY_MS });
        await this.picker.waitFor({ state: "hidden", timeout: RETRY_MS });
      }
    });
  }

  /** Trusts the workspace, if that is still to do. */
  async trust(): Promise<void> {
    const restricted = this.page.locator(".statusbar-item", { hasText: "Restricted Mode" });
    if (await restricted.isVisible()) {
      await restricted.click();
      await this.page
        .getByRole("button", { name: /^Trust\b/ })
        .first()
        .click();
      await restricted.waitFor({ state: "hidden" });
      await this.press("Escape");
    }
  }

  /** Waits until a view that is made of HTML has this text. */
  async viewShows(text: string, patience?: number): Promise<void> {
    await eventually(async () => {
      const shown = await this.view().locator("body").innerText({ timeout: RETRY_MS });
      assert.ok(shown.includes(text), shown);
    }, patience);
  }

  /** Waits until a picture has been drawn that has this word. */
  pictureShows(word: string, kind: "current" | "stale" = "current"): Promise<void> {
    return eventually(async () => {
      const source = await this.view().evaluate(async (kind) => {
        const image = document.querySelector<HTMLImageElement>(`img.${kind}`)!;
        await image.decode();
        return image.src;
      }, kind);
      const svg = await (await fetch(source)).text();
      assert.match(svg, new RegExp(`>[^<{]*\\b${word}\\b[^<]*</t`));
    });
  }

  /** Waits until the picture's paper, as it is painted, has this shade. */
  pictureIs(shade: "dark" | "light"): Promise<void> {
    return eventually(async () => {
      const png = await this.view().locator("img").screenshot({ timeout: RETRY_MS });
      const red = await this.page.evaluate(
        async (bytes) => {
          const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
          const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
          canvas.drawImage(image, 0, 0);
          return canvas.getImageData(3, 3, 1, 1).data[0]!;
        },
        [...png],
      );
      assert.equal(red < 128 ? "dark" : "light", shade);
    });
  }

  /** Closes all, without saving. */
  async clear(): Promise<void> {
    await this.press("Escape", "Escape");
    const tabs = this.page.locator(".tabs-container .tab");
    for (let count = await tabs.count(); count > 0; count--) {
      await this.run("View: Revert and Close Editor");
      await eventually(async () => assert.ok((await tabs.count()) < count));
    }
    if ((await this.notifications.count()) > 0) {
      await this.run("Notifications: Clear All Notifications");
    }
  }

  /** Saves a picture in the folder that `SCREENSHOTS` names, if any. */
  async screenshot(name: string): Promise<void> {
    const folder = process.env.SCREENSHOTS;
    if (folder) {
      await this.page.screenshot({ path: join(folder, `${name}.png`) });
    }
  }

  /** The content of the view that is open. Each change replaces it. */
  private view(): Frame {
    const inner = this.page
      .frames()
      .filter((it) => it.name() === "pending-frame" || it.name() === "active-frame");
    return inner.at(-1) ?? assert.fail("no view is open");
  }

  private choice(label: string): Locator {
    return this.picker.locator(".monaco-list-row", { hasText: label }).first();
  }

  /** The list is made once for each opening, so it is opened again until it has the item. */
  private search(query: string, label: string): Promise<void> {
    const timeout = RETRY_MS;
    return eventually(async () => {
      if (await this.picker.isVisible()) {
        await this.press("Escape");
      }
      await this.press("F1");
      await this.picker.locator("input[type=text]").fill(query, { timeout });
      await this.choice(label).waitFor({ timeout });
    });
  }
}
