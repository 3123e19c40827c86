// Decides which file is the program. The answer is always a full path, since Windows looks for a
// bare name in the working folder first, where a cloned repository could have put one.

import type { PlatformPath } from "node:path";

/** What the search depends on. */
export interface Surroundings {
  path: PlatformPath;
  /** The value of `PATH`. */
  searchPath: string;
  home: string;
  extensionFolder: string;
  workspaceFolder: string | undefined;
  isTrusted: boolean;
  isFile(path: string): boolean;
}

const WORKSPACE = "${workspaceFolder}";

/** The program that the setting `rootsig.path` leads to. Throws if there is none. */
export function locate(setting: string, around: Surroundings): string {
  const { path, workspaceFolder } = around;
  const wanted = setting.replace(/^(~|\$\{userHome\})(?=[\\/])/, () => around.home);
  if (wanted === "") {
    return byDefault(around);
  }
  if (path.isAbsolute(wanted)) {
    return at(wanted, around) ?? fail(`rootsig.path names ${wanted}, which is not a file.`);
  }
  if (wanted === path.basename(wanted)) {
    return (
      onSearchPath(wanted, around) ?? fail(`rootsig.path names ${wanted}, which is not on PATH.`)
    );
  }
  // Even the user's own setting must not run a file of a workspace that is not trusted.
  if (workspaceFolder === undefined || !around.isTrusted) {
    return byDefault(around);
  }
  const inWorkspace = wanted.startsWith(WORKSPACE) ? wanted.slice(WORKSPACE.length) : wanted;
  return locate(path.join(workspaceFolder, inWorkspace), around);
}

function byDefault(around: Surroundings): string {
  return (
    at(around.path.join(around.extensionFolder, "server", "rootsig"), around) ??
    onSearchPath("rootsig", around) ??
    fail("This package of the extension has no rootsig program inside, and none is on PATH.")
  );
}

function onSearchPath(name: string, around: Surroundings): string | undefined {
  const { path, searchPath } = around;
  const folders = searchPath.replaceAll('"', "").split(path.delimiter);
  return folders
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => at(path.join(folder, name), around))
    .find((program) => program !== undefined);
}

/** On Windows `.exe` may be left out, so that a team can share one setting. */
function at(file: string, { path, isFile }: Surroundings): string | undefined {
  const isWindows = path.sep === "\\";
  const candidates = isWindows ? [`${file}.exe`, file] : [file];
  return candidates.map((it) => path.normalize(it)).find(isFile);
}

function fail(message: string): never {
  throw new Error(message);
}
