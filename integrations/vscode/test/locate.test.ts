import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import { test } from "node:test";

import { locate, Surroundings } from "../src/locate";

function windows(files: string[], rest: Partial<Surroundings> = {}): Surroundings {
  return {
    path: win32,
    searchPath: String.raw`.;;tools;"C:\Program Files\bin"`,
    home: String.raw`C:\Users\me`,
    extensionFolder: String.raw`C:\extension`,
    workspaceFolder: String.raw`D:\game`,
    isTrusted: true,
    isFile: (file) => files.includes(file),
    ...rest,
  };
}

const PACKAGED = String.raw`C:\extension\server\rootsig.exe`;
const ON_PATH = String.raw`C:\Program Files\bin\rootsig.exe`;
const IN_WORKSPACE = String.raw`D:\game\tools\rootsig.exe`;

test("the packaged program comes before the one on PATH, unless that is named", () => {
  assert.equal(locate("", windows([ON_PATH, PACKAGED])), PACKAGED);
  assert.equal(locate("", windows([ON_PATH])), ON_PATH);
  assert.equal(locate("rootsig", windows([ON_PATH, PACKAGED])), ON_PATH);
});

test("the working folder is never searched, even if PATH has it", () => {
  const files = ["rootsig.exe", String.raw`tools\rootsig.exe`, String.raw`D:\game\rootsig.exe`];
  assert.throws(() => locate("", windows(files)), /none is on PATH/);
  assert.throws(() => locate("rootsig.exe", windows(files)), /not on PATH/);
});

test("the home folder is expanded", () => {
  const program = String.raw`C:\Users\me\bin\rootsig.exe`;
  for (const setting of ["~/bin/rootsig", "~\\bin\\rootsig.exe", "${userHome}/bin/rootsig"]) {
    assert.equal(locate(setting, windows([program])), program);
  }
  const linux = windows(["/home/$&/rootsig"], { path: posix, home: "/home/$&" });
  assert.equal(locate("~/rootsig", linux), "/home/$&/rootsig");
});

test("a program in the workspace is used only if that is trusted", () => {
  const files = [IN_WORKSPACE, PACKAGED];
  for (const setting of ["${workspaceFolder}/tools/rootsig", "tools/rootsig", "./tools/rootsig"]) {
    assert.equal(locate(setting, windows(files)), IN_WORKSPACE);
    assert.equal(locate(setting, windows(files, { isTrusted: false })), PACKAGED);
    assert.equal(locate(setting, windows(files, { workspaceFolder: undefined })), PACKAGED);
  }
});

test("a setting that names no file is an error, which gives the expanded path", () => {
  const message = String.raw`rootsig.path names D:\game\gone, which is not a file.`;
  assert.throws(() => locate("${workspaceFolder}/gone", windows([PACKAGED])), { message });
});
