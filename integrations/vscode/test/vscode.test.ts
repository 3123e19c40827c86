// A new user's first minutes with the packaged extension, in VS Code. The tests share one window.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { eventually } from "./support/eventually";
import { Installation, writeFile } from "./support/installation";
import { ROOTSIG } from "./support/paths";
import { Window } from "./support/window";
import * as workspace from "./support/workspace";

const installation = new Installation();
const folder = join(installation.home, "shaders");
let code: Window;

before(async () => {
  workspace.createWorkspace(folder);
  code = new Window(await installation.open(folder));
  await code.showsStatus("Restricted Mode");
  await code.press("Control+b");
  // Keys that are typed before the extension has started get no suggestions.
  await code.edit("blur.hlsl");
  await code.showsHint("3 of 64");
});

after(() => installation.remove());

function scene(name: string, play: () => Promise<void>) {
  test(name, async () => {
    await code.clear();
    try {
      await play();
    } finally {
      await code.screenshot(name.replace(/\W+/g, "-"));
    }
  });
}

scene("every file that check reads is checked, with nothing else installed", async () => {
  for (const name of workspace.MISTAKEN) {
    await code.edit(name);
    await code.marks("error", 1);
  }
});

scene("a signature is typed with suggestions", async () => {
  await code.edit("empty.hlsl");
  await code.type('#define RS "');
  await code.suggests("CBV");
  await code.type("Desc");
  await code.accept("DescriptorTable", '#define RS "DescriptorTable()"');
  await code.stepsOver(2);
  await code.type("SR");
  await code.accept("SRV", '#define RS "DescriptorTable(SRV(t0))"');
  await code.stepsOver(3);
  await code.type("), vis");
  await code.accept("visibility", '#define RS "DescriptorTable(SRV(t0), visibility = )"');
  await code.suggests("SHADER_VISIBILITY_ALL");
  await code.screenshot("values");
  await code.type("pix");
  const whole = '#define RS "DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_PIXEL)"';
  await code.accept("SHADER_VISIBILITY_PIXEL", whole);
  await code.type(')";');
  await code.shows(`${whole};`);
});

scene("typing that is ahead of the server still gets suggestions", async () => {
  await code.edit("empty.hlsl");
  await code.type('#define RS "Stat');
  await code.accept("StaticSampler", '#define RS "StaticSampler(s0)"');
});

scene("an equals sign that is typed opens its values", async () => {
  await code.edit("empty.hlsl");
  await code.type('#define RS "CBV(b0, visibility =');
  await code.suggests("SHADER_VISIBILITY_ALL");
  await code.type(" hull");
  const whole = '#define RS "CBV(b0, visibility = SHADER_VISIBILITY_HULL)"';
  await code.accept("SHADER_VISIBILITY_HULL", whole);
});

scene("Enter ends a line", async () => {
  await code.edit("empty.rootsig");
  // A hint shows that the server has answered since the last key.
  await code.type("CBV(b0),");
  await code.showsHint("2 of 64");
  await code.press("Enter");
  await code.type("SRV(t0), DescriptorTable(");
  await code.showsHint("5 of 64");
  await code.press("Enter");
  await code.showsLines("CBV(b0),", "SRV(t0), DescriptorTable(", "");
});

scene("Enter after a whole word or a register ends the line", async () => {
  const taken = "DescriptorTable(SRV(t0, numDescriptors = 10)), ";
  await code.edit("empty.rootsig");
  await code.type(`${taken}SRV(`);
  await code.showsHint("3 of 64");
  await code.press("Escape", "t");
  await code.suggests("t10");
  await code.type("1");
  await code.suggestions.first().waitFor({ state: "hidden" });
  await code.press("Enter");
  await code.type(", flags = DATA_STATI");
  await code.hovers("DATA_STATI");
  await code.press("Escape", "C");
  await code.suggests("DATA_STATIC");
  await code.press("Enter");
  await code.showsLines(`${taken}SRV(t1`, ", flags = DATA_STATIC", "");
});

scene("a suggestion leaves the next word and the next literal alone", async () => {
  await code.edit("split.hlsl");
  await code.goTo("CBV(b0), ", { after: "CBV(b0), " });
  await code.type("U");
  const longer = workspace.SPLIT.replace(", ", ", UAV(u0)");
  await code.accept("UAV", longer);
  await code.goTo('"CBV');
  await code.type("RootF");
  await code.press("Control+Space");
  await code.accept("RootFlags", longer.replace("CBV", "RootFlags()CBV"));
});

scene("closed includers are followed as they and their folder come and go", async () => {
  const passes = (name: string): string => join(folder, "engine/passes", name);
  await code.edit("engine/shared.hlsli");
  await code.goTo("t0");
  await code.type("1");
  await code.press("Escape", "Control+s");
  await code.countsWarnings(1);
  copyFileSync(passes("closed.hlsl"), passes("added.hlsl"));
  renameSync(passes("closed.hlsl"), passes("renamed.hlsl"));
  await code.countsWarnings(2);
  renameSync(passes(""), join(installation.home, "trash"));
  await code.countsWarnings(0);
});

scene("a mistake is marked, explained and fixed", async () => {
  await code.edit("blur.hlsl");
  await code.goTo("SRV(t0)", { after: "SRV(t0" });
  await code.type(", numDescriptor = 2");
  await code.marks("error", 1);
  await code.goTo("numDescriptor =");
  // The half-typed text had another mistake, whose mark may still be there.
  await code.hovers(/`numDescriptor`.*`numDescriptors`.*unknown-argument/);
  await code.screenshot("mistake");
  await code.hover.locator("a.code-link", { hasText: "unknown-argument" }).click();
  await code.viewShows("unknown-argument");
  await code.screenshot("page");

  await code.page.getByRole("tab", { name: "blur.hlsl" }).click();
  await code.fix("numDescriptors");
  await code.shows(workspace.BLUR.replace("SRV(t0)", "SRV(t0, numDescriptors = 2)"));
  await code.marks("error", 0);
});

scene("a register leads to its range", async () => {
  await code.edit("blur.hlsl");
  await code.goTo("register(u0)", { after: "register(u" });
  await code.hovers(/Parameter 1.*offset 1/);
  await code.screenshot("register");
  await code.press("Escape", "F12");
  await code.showsStatus("Ln 5,");
});

scene("a function's first line sticks while its body scrolls", async () => {
  await code.edit("long.hlsl");
  await code.showsHint("2 of 64");
  await code.goToPosition(80, 1);
  await code.sticks("void fill(");
  await code.goToPosition(180, 1);
  await code.sticks("void helper(");
});

scene("the picture follows the typing, and outlasts a mistake", async () => {
  await code.edit("blur.hlsl");
  await code.page.getByRole("button", { name: "Show Picture to the Side" }).click();
  await code.pictureShows("bilinear");
  await code.screenshot("picture");

  await code.goTo('"DescriptorTable(');
  await code.type("CBV(b7), ");
  await code.pictureShows("b7");
  await code.type("?");
  await code.viewShows("Out of date");
  await code.pictureShows("b7", "stale");
  await code.screenshot("stale");
  await code.press("Backspace");
  await code.pictureShows("b7");
});

scene("the picture follows the cursor and the theme", async () => {
  await code.edit("two.hlsl");
  await code.run("rootsig: Show Picture to the Side");
  await code.pictureShows("b0");
  await code.goTo("SRV(t7)");
  await code.pictureShows("t7");

  await code.pictureIs("dark");
  await code.run("Preferences: Toggle between Light/Dark Themes");
  await code.pictureIs("light");
  await code.screenshot("light");
  await code.run("Preferences: Toggle between Light/Dark Themes");
});

scene("a blob opens as source, and follows a build", async () => {
  await code.open("built.cso");
  await code.viewShows("CBV(b5)");
  await code.pictureShows("b5");
  // The view's watcher starts some time after it is asked for.
  await eventually(async () => {
    writeFile(join(folder, "built.cso"), workspace.compiled("UAV(u6)"));
    await code.viewShows("UAV(u6)", 2000);
  });
});

scene("a shader, a library and a broken file open too", async () => {
  await code.open("pixel.dxil");
  await code.viewShows("linearWrap");
  await code.screenshot("shader");
  await code.open("library.dxil");
  await code.viewShows("Source of material");
  await code.screenshot("library");
  await code.open("cut.cso");
  await code.viewShows("error[");
});

scene("unsaved text is compiled to a file", async () => {
  await code.edit("empty.rootsig");
  await code.type("CBV(b3)");
  await code.run("rootsig: Compile Signature");
  await code.answerDialog(join(folder, "saved.bin"));
  await code.notifications.getByRole("button", { name: "Open" }).click();
  await code.viewShows("CBV(b3)");
  assert.deepEqual(readFileSync(join(folder, "saved.bin")), workspace.compiled("CBV(b3)"));
});

scene("the generated header is copied", async () => {
  await code.edit("blur.hlsl");
  await code.run("rootsig: Copy Generated Header");
  await code.pick("C++");
  await code.notifies("Copied");
  const args = ["compile", "blur.hlsl", "--emit=cpp", "-o", "-"];
  const header = execFileSync(ROOTSIG, args, { cwd: folder, encoding: "utf8" });
  assert.equal(await code.page.evaluate(() => navigator.clipboard.readText()), header);
});

scene("a variant is chosen, and outlasts a restart", async () => {
  await code.edit("game/varied.hlsl");
  await code.showsStatus("rootsig: static");
  await code.dims('#define RS "CBV(b0), SRV(t0)"');
  await code.run("rootsig: Choose Variant");
  await code.pick("skinned");
  await code.showsStatus("rootsig: skinned");
  await code.dims('#define RS "CBV(b0)"');

  await code.run("rootsig: Restart Server");
  await code.goTo("SRV(t0)", { after: "SRV(t0)" });
  await code.type(", UAV(u0)");
  await code.showsHint("6 of 64");
  await code.dims('#define RS "CBV(b0)"');
});

scene("settings are checked as they are typed", async () => {
  await code.edit("game/rootsig.toml");
  await code.type("teir = 2\n");
  await code.marks("error", 1);
  await code.goTo("teir");
  await code.hovers("tier");
});

scene("the workspace's program runs only once it is trusted, and not in its root", async () => {
  const log = join(folder, "tools/rootsig.log");
  await code.edit("mistaken.usf");
  await code.marks("error", 1);
  assert.ok(!existsSync(log));

  await code.trust();
  const starts = () => readFileSync(log, "utf8").trim().split("\n");
  // Once for its version, and once as the server.
  await eventually(() => assert.ok(starts().length >= 2));
  await code.marks("error", 1);
  const earlier = starts().length;
  await code.run("rootsig: Restart Server");
  await eventually(() => assert.ok(starts().length >= earlier + 2));
  assert.deepEqual(new Set(starts()), new Set([join(folder, "tools")]));
  await code.run("rootsig: Show Log");
  await code.page.locator(".panel .view-line", { hasText: "tools/rootsig" }).first().waitFor();
  await code.press("Control+j");
});

scene("a missing program gives one error, and a way out", async () => {
  await code.trust();
  await code.edit("mistaken.usf");
  writeFile(join(folder, ".vscode/settings.json"), '{ "rootsig.path": "~/bin/gone" }');
  await code.notifies(join(installation.home, "bin/gone"));
  await code.marks("error", 0);
  await code.screenshot("missing");
  assert.equal(await code.notifications.count(), 1);
  await code.notifications.getByRole("button", { name: "How to Install" }).waitFor();

  await code.notifications.getByRole("button", { name: "Locate" }).click();
  await code.answerDialog(ROOTSIG);
  await code.marks("error", 1);
});
