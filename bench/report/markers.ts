// Fills the places that a Markdown page has marked:
//
//   <!-- bench NAME --> … <!-- end -->     a table or list, on lines of its own
//   <!-- figure NAME -->…<!-- end -->      a figure, inside a sentence

import type { Results } from "../results.ts";
import { BLOCKS } from "./blocks.ts";
import { FIGURES } from "./figures.ts";
import { NotMeasured } from "./lookup.ts";

/** The pages that hold measured figures, from the project's root. */
export const PAGES = ["README.md", "docs/performance.md", "docs/benchmarks.md"];

const MARKED = /<!-- (bench|figure) (\S+) -->.*?<!-- end -->/gs;

/** Returns the new page, and the names of the places left as they were, for want of results. */
export function fillPage(page: string, results: Results): { text: string; skipped: string[] } {
  // Markdown would take the whole line for HTML.
  if (/^[-\s]*<!-- figure /m.test(page))
    throw new Error("a figure must not start a line or a list item");
  const skipped: string[] = [];
  const text = page.replaceAll(MARKED, (old, kind: string, name: string) => {
    const [writers, gap] = kind === "bench" ? [BLOCKS, "\n\n"] : [FIGURES, ""];
    if (!Object.hasOwn(writers, name)) {
      throw new Error(
        `there is no ${kind} "${name}"; the names are ${Object.keys(writers).join(", ")}`,
      );
    }
    try {
      return `<!-- ${kind} ${name} -->${gap}${writers[name](results)}${gap}<!-- end -->`;
    } catch (error) {
      if (!(error instanceof NotMeasured)) throw error;
      skipped.push(name);
      return old;
    }
  });
  return { text, skipped };
}
