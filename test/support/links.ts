// The relative links of the manual's pages, in the checkout or in an installed package.

import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

const anchorsIn = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

/** The targets of `page` that name no file or no heading under `root`, by their paths from it. */
export function brokenLinks(root, page) {
  const textOf = (file) => readFileSync(join(root, file), "utf8");
  const links = textOf(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g);
  return [...links].flatMap(([, path, anchor]) => {
    const file = path ? posix.join(posix.dirname(page), path) : page;
    if (!existsSync(join(root, file))) return [file];
    return anchor && !anchorsIn(textOf(file)).includes(anchor) ? [`${file}#${anchor}`] : [];
  });
}
