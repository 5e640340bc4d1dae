// What is on show: one view, perhaps a sheet over it, and a passing message.

import { h, render } from "./dom.js";

const MESSAGE_MS = 6000;

let view = () => null;
let sheet = null;
let message = null;
let messageTimer;
let scheduled = false;

export function show(nextView) {
  view = nextView;
  closeSheet();
  scrollTo(0, 0);
}

export function redraw() {
  if (!scheduled) queueMicrotask(draw);
  scheduled = true;
}

/** `content` is called on every redraw, so an open sheet follows the table. */
export function openSheet(title, content) {
  sheet = { title, content };
  redraw();
}

export function closeSheet() {
  sheet = null;
  document.querySelector("dialog")?.close();
  redraw();
}

export function say(text, tone = "note") {
  message = text && { text, tone };
  clearTimeout(messageTimer);
  if (text) messageTimer = setTimeout(() => say(null), MESSAGE_MS);
  redraw();
}

export function complain(problem) {
  say(problem.message, "refusal");
}

function draw() {
  scheduled = false;
  const focused = document.activeElement;
  render(document.getElementById("screen"), [view(), sheet ? sheetView() : messageView()]);
  // A button that was just used often goes. A keyboard carries on from nearby, not from the top.
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    document.querySelector("[data-focus-home]")?.focus({ preventScroll: true });
  }
}

function sheetView() {
  return h(
    "dialog.sheet",
    {
      key: sheet.title,
      "aria-label": sheet.title,
      mounted: (dialog) => dialog.isConnected && dialog.showModal(),
      oncancel: closeSheet,
      onclick: (event) => event.target === event.currentTarget && closeSheet(),
    },
    h(
      "div.sheet-body",
      h(
        "div.sheet-head",
        h("h2", sheet.title),
        h("button.quiet", { onclick: closeSheet, "aria-label": "Close" }, "✕"),
      ),
      sheet.content(),
    ),
    messageView(),
  );
}

function messageView() {
  const text = message && h("p", { key: message.text, class: message.tone }, message.text);
  return h("div.message", { role: "alert" }, text);
}
