// Each call that the page makes, as it happens, and as curl.

import { calls } from "./api.js";
import { copy } from "./clipboard.js";
import { curlFor } from "./curl.js";
import { h } from "./dom.js";
import { redraw } from "./screen.js";

let open = false;

function toggle() {
  open = !open;
  redraw();
}

export function apiPanelButton() {
  return h(
    "button.quiet",
    { onclick: toggle, "aria-expanded": open, "aria-label": "API calls" },
    "{ API }",
  );
}

export function apiPanel() {
  if (!open) return null;
  return h(
    "section.api-panel",
    { "aria-label": "API calls" },
    h(
      "div.sheet-head",
      h("h2", "API calls"),
      h("small", "A copied command holds your seat's token."),
      h("button.quiet", { onclick: toggle, "aria-label": "Close", mounted: (b) => b.focus() }, "✕"),
    ),
    h("ol", calls.map(callView)),
  );
}

function callView(call) {
  const { pathname, search } = new URL(call.url);
  const path = pathname.replace(/(?<=\/tables\/)[^/]+/, "…") + search;
  const failed = call.status === 0 || call.status >= 400;
  return h(
    "li",
    { key: call.number },
    h(
      "details",
      h(
        "summary",
        h("b", { class: failed && "failed" }, call.status || "–––"),
        h("span", `${call.method} ${path}`),
        h("small", `${call.milliseconds} ms`),
      ),
      h("pre", curlFor(call)),
    ),
    h("button.chip", { onclick: () => copy(curlFor(call)) }, "Copy curl"),
  );
}
