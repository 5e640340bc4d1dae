// What is on show: one view, perhaps a sheet that the player opened, and an answer to their tap.

import { movingCards } from "./board/motion.js";
import { h, render } from "./dom.js";
import { t } from "./language.js";

const ANSWER_MS = 6000;
const LASTING_TONES = ["advice", "lost"];

let view = () => null;
let sheetExtras = () => ({});
let sheet = null;
let sheetCount = 0;
let answer = null;
let answerTimer;
let scheduled = false;

/** A sheet covers this view, so `extras` gives its heading what can't wait: `{ clock, alarm }`. */
export function show(nextView, extras = () => ({})) {
  [view, sheetExtras] = [nextView, extras];
  say(null);
  closeSheet();
  scrollTo(0, 0);
}

export function redraw() {
  if (!scheduled) queueMicrotask(draw);
  scheduled = true;
}

/**
 * `content` is called on every redraw, so an open sheet follows the table. So may `title` be.
 * Gives a function that closes this sheet, and never a later one.
 */
export function openSheet(title, content) {
  const opened = (sheet = { title, content, key: ++sheetCount });
  say(null);
  return () => sheet === opened && closeSheet();
}

export function closeSheet() {
  sheet = null;
  document.querySelector("dialog")?.close();
  redraw();
}

/** A "note" or a "refusal" passes. "advice", or word of a "lost" move, stays until replaced. */
export function say(text, tone = "note") {
  answer = text ? { text, tone } : null;
  clearTimeout(answerTimer);
  if (text && !LASTING_TONES.includes(tone)) answerTimer = setTimeout(() => say(null), ANSWER_MS);
  redraw();
}

/** What was last said. Each view has a place for it, so that it never lies over anything. */
export function answerView() {
  return h("div.answer", { role: "alert" }, !sheet && answerText());
}

function answerText() {
  return answer && h("p", { key: answer.text, class: answer.tone }, answer.text);
}

function draw() {
  scheduled = false;
  const focused = document.activeElement;
  movingCards(() => render(document.getElementById("screen"), [view(), sheet && sheetView()]));
  // A button that was just used often goes. A keyboard carries on from nearby, not from the top.
  if (focused?.disabled || (!focused?.isConnected && document.activeElement === document.body)) {
    document.querySelector("[data-focus-home]")?.focus({ preventScroll: true });
  }
}

function sheetView() {
  const title = typeof sheet.title === "function" ? sheet.title() : sheet.title;
  const { clock, alarm } = sheetExtras();
  return h(
    "dialog.sheet",
    {
      key: sheet.key,
      "aria-label": title,
      mounted: (dialog) => dialog.isConnected && dialog.showModal(),
      oncancel: closeSheet,
      onclick: (event) => event.target === event.currentTarget && closeSheet(),
    },
    h(
      "div.sheet-head",
      h("h2", title),
      clock,
      h("button.quiet", { onclick: closeSheet, "aria-label": t("close") }, "✕"),
      alarm,
      h("div.answer", { role: "alert" }, answerText()),
    ),
    h("div.sheet-body", sheet.content()),
  );
}
