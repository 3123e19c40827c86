// The HTML of the extension's views. It has no script, and its policy lets it load nothing.

import { createHash } from "node:crypto";

// An SVG image takes `prefers-color-scheme` from its element's `color-scheme`. A narrow view
// scrolls, since a smaller picture could not be read.
const STYLE = `
  h2 { font-size: 1.1em; border-bottom: 1px solid var(--vscode-panel-border); padding-bottom: 4px }
  pre { font: var(--vscode-editor-font-size) var(--vscode-editor-font-family); overflow-x: auto }
  .remark { color: var(--vscode-editorWarning-foreground); font-weight: normal; margin-left: 1em }
  img { color-scheme: dark; min-width: 600px; max-width: 100%; max-height: none }
  img.stale { opacity: 0.4 }
  .vscode-light img, .vscode-high-contrast-light img { color-scheme: light }
`;

const STYLE_HASH = createHash("sha256").update(STYLE).digest("base64");
const POLICY = `default-src 'none'; img-src data:; style-src 'sha256-${STYLE_HASH}'`;

export interface Section {
  title: string;
  /** A warning beside the title. */
  remark?: string;
  picture?: { svg: string; isStale?: boolean };
  text?: string;
}

export function page(sections: Section[]): string {
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const head = `<!DOCTYPE html><meta charset="utf-8">${policy}<style>${STYLE}</style>`;
  return head + sections.map(asHtml).join("");
}

function asHtml({ title, remark, picture, text }: Section): string {
  const beside = remark ? ` <span class="remark">${escape(remark)}</span>` : "";
  const parts = [`<h2>${escape(title)}${beside}</h2>`];
  if (picture) {
    const source = `data:image/svg+xml;base64,${Buffer.from(picture.svg).toString("base64")}`;
    const kind = picture.isStale ? "stale" : "current";
    parts.push(`<img class="${kind}" alt="The signature's layout" src="${source}">`);
  }
  if (text) {
    parts.push(`<pre>${escape(text)}</pre>`);
  }
  return parts.join("");
}

function escape(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}
