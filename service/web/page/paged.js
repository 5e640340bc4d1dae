// A list in a sheet that the server gives a page at a time.

import { h } from "./dom.js";
import { fetched } from "./fetched.js";
import { t } from "./language.js";
import { complain } from "./problems.js";
import { redraw, say } from "./screen.js";

/** Gives a function that draws `view(pages)`, and a button while `readPage(cursor)` has more. */
export function paged(readPage, view) {
  const pages = [];
  let reading = false;
  const readNext = async () => pages.push(await readPage(pages.at(-1)?.cursor));
  const onclick = async () => {
    if (reading) return;
    reading = true;
    say(null);
    await readNext().catch(complain);
    reading = false;
    redraw();
  };
  return fetched(readNext(), () => [
    view(pages),
    pages.at(-1).cursor && h("button", { onclick, class: reading && "sending" }, t("nextPage")),
  ]);
}
