// The part of a sheet that has to be asked of the server first.

import { h } from "./dom.js";
import { t } from "./language.js";
import { explain } from "./problems.js";
import { redraw } from "./screen.js";

/** Gives a function that draws `view(reply)`, or why there is none yet. */
export function fetched(request, view) {
  let content = () => h("p.hint", t("loading"));
  request
    .then(
      (reply) => {
        content = () => view(reply);
      },
      (problem) => {
        content = () => h("p", explain(problem));
      },
    )
    .then(redraw);
  // It can be long and have no controls, so a keyboard needs a place to scroll it from.
  return () => h("div.stack", { tabindex: 0 }, content());
}
