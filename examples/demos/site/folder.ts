import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Site } from "./bundle.ts";

/** Marks a folder as an earlier export, whose files may be overwritten. */
const MARKER = ".activation-queue-demos";

/** A refusal names this many of a folder's entries, which keeps it to a line or two. */
const NAMES_LISTED = 5;

/**
 * Writes `site` into `folder`, which must be new, empty or an earlier export. It deletes nothing,
 * and writes nothing if something is in the way.
 */
export function writeFolder(folder: string, site: Site): void {
  const files: Site = new Map([[MARKER, "Written by `npm run demo:static`.\n"], ...site]);
  for (const name of files.keys()) checkWayIsClear(join(folder, name), "file");

  // A fresh checkout of a branch for publishing holds only .git.
  const present = existsSync(folder) ? readdirSync(folder).filter((name) => name !== ".git") : [];
  if (present.length > 0 && !present.includes(MARKER)) {
    throw new Error(
      `${folder} is not an export, and holds ${listNames(present)}. Name a new or empty folder.`,
    );
  }

  for (const [name, contents] of files) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
  }
}

function listNames(names: string[]): string {
  const listed = names.toSorted().slice(0, NAMES_LISTED).join(", ");
  return names.length > NAMES_LISTED ? `${listed} and ${names.length - NAMES_LISTED} more` : listed;
}

function checkWayIsClear(path: string, needed: "file" | "folder"): void {
  if (!existsSync(path)) {
    if (dirname(path) !== path) checkWayIsClear(dirname(path), "folder");
    return;
  }
  const found = statSync(path).isDirectory() ? "folder" : "file";
  if (found === needed) return;
  throw new Error(
    `${path} is a ${found}, and the export needs a ${needed} there. Move it, or name another folder.`,
  );
}
