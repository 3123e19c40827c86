import assert from "node:assert/strict";
import { test } from "node:test";

import { page } from "../src/page";

test("names from a file stay text", () => {
  const name = '"><b>&lt;';
  const html = page([{ title: name, remark: name, text: name, picture: { svg: name } }]);
  assert.ok(!html.includes("<b>"), html);
  assert.equal(html.split("&lt;b>&amp;lt;").length - 1, 3);
});
