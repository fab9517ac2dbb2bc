// Fills the places that a Markdown page has marked:
//
//   <!-- bench NAME --> … <!-- end -->     a table or list, on lines of its own
//   <!-- figure NAME -->…<!-- end -->      a figure, inside a sentence

import type { Results } from "../results.ts";
import { BLOCKS } from "./blocks.ts";
import { FIGURES } from "./figures.ts";

/** The pages that hold measured figures, from the project's root. */
export const PAGES = ["README.md", "docs/performance.md", "docs/benchmarks.md"];

const MARKED = /<!-- (bench|figure) (\S+) -->.*?<!-- end -->/gs;

export function fillPage(page: string, results: Results): string {
  // Markdown would take the whole line for HTML.
  if (/^[-\s]*<!-- figure /m.test(page))
    throw new Error("a figure must not start a line or a list item");
  return page.replaceAll(MARKED, (_, kind: string, name: string) => {
    const [writers, gap] = kind === "bench" ? [BLOCKS, "\n\n"] : [FIGURES, ""];
    if (!Object.hasOwn(writers, name)) {
      throw new Error(
        `there is no ${kind} "${name}"; the names are ${Object.keys(writers).join(", ")}`,
      );
    }
    return `<!-- ${kind} ${name} -->${gap}${writers[name](results)}${gap}<!-- end -->`;
  });
}
