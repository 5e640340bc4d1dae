// Small pieces that several screens draw.

import { withQuery } from "../client/query.js";
import { h } from "../page/dom.js";

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
];

/** The address of a screen. It is all in the fragment, which a browser never sends. */
export function addressOf(screen, values = {}) {
  return withQuery(`#${screen}`, values);
}

export function tableLink(id, label = h("code", id.slice(0, 8))) {
  return h("a", { href: addressOf("table", { id }) }, label);
}

/** Someone who has no user id has no screen. */
export function person({ name, user_id }) {
  const shown = h("bdi", name);
  return user_id ? h("a", { href: addressOf("user", { id: user_id }) }, shown) : shown;
}

/** For a name within a sentence, which one written right to left would otherwise reorder. */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}

export function timeSince(moment) {
  const seconds = Math.max(0, (Date.now() - Date.parse(moment)) / 1000);
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? ["s", 1];
  return `${Math.floor(seconds / size)} ${unit}`;
}

export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function pill(text, tone) {
  return h("span.pill", { class: tone }, text);
}

export function button(label, onclick, tone) {
  return h("button.small", { key: label, type: "button", class: tone, onclick }, label);
}

export function panel(title, ...content) {
  return h("section.panel", { "aria-label": title }, h("h2", title), content);
}

/** `columns` has a function for each heading. On a phone, each row becomes a card. */
export function listing(rows, columns, whenEmpty) {
  if (!rows.length) return h("p.hint", whenEmpty);
  const headings = Object.keys(columns);
  const cells = (row) =>
    headings.map((heading) =>
      h("td", { "data-heading": heading }, h("div", columns[heading](row))),
    );
  return h(
    "table.listing",
    h(
      "thead",
      h(
        "tr",
        headings.map((heading) => h("th", heading)),
      ),
    ),
    h(
      "tbody",
      rows.map((row) => h("tr", { key: row.id }, cells(row))),
    ),
  );
}

export function nextPage(screen, values, cursor) {
  return (
    cursor && h("a.button.small", { href: addressOf(screen, { ...values, cursor }) }, "Next page")
  );
}

export function joined(items, separator = ", ") {
  return items.map((item, index) => [index > 0 && separator, item]);
}

/** For a `catch`: a refusal with one of these codes gives null, and any other is thrown on. */
export function unless(...codes) {
  return (problem) => {
    if (!codes.includes(problem.code)) throw problem;
    return null;
  };
}
