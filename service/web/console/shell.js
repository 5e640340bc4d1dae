// What is on show: one screen, perhaps a dialog over it, and word of what last happened.
//
// A screen has `load()`, which reads what it shows, and `view()`. With `everyMs` it is read again
// that often, and `rescue(problem)` may offer something when it can't be read.

import { h, render } from "../page/dom.js";
import { lock, operator } from "./access.js";

const NOTICE_MS = 6000;

let frame = () => null;
let current = null;
let dialog = null;
let notice = null;

/** `around` is given the screen's content, and returns the whole page. */
export function setFrame(around) {
  frame = around;
}

/** With null, nothing is shown or read any more. */
export function show(screen) {
  clearTimeout(current?.timer);
  current = screen && { screen, loaded: false, problem: null, reading: Promise.resolve() };
  dialog = null;
  scrollTo(0, 0);
  draw();
  reload();
}

/** Readings take turns, so that an old reply never replaces a newer one. */
export function reload() {
  const shown = current;
  if (!shown) return;
  shown.reading = shown.reading.then(() => shown === current && read(shown));
  return shown.reading;
}

async function read(shown) {
  clearTimeout(shown.timer);
  try {
    if (!(shown.loaded && shown.screen.everyMs && document.hidden)) await shown.screen.load();
    Object.assign(shown, { loaded: true, problem: null });
  } catch (problem) {
    shown.problem = problem;
    if (problem.status === 404) shown.loaded = false;
  }
  if (shown !== current) return;
  if (shown.problem?.status === 401) return leave("The service no longer takes that key.");
  if (shown.screen.everyMs && shown.problem?.status !== 404) {
    shown.timer = setTimeout(reload, shown.screen.everyMs);
  }
  draw();
}

/** For a screen whose subject has gone, which neither a reload nor Back should ask for again. */
export function replaceWith(address) {
  show(null);
  location.replace(address);
}

export function leave(why) {
  lock();
  show(null);
  say(why, true);
}

/** A failure stays until it is closed. */
export function say(text, failed = false) {
  const said = text ? { text, failed } : null;
  notice = said;
  if (said && !failed) setTimeout(() => notice === said && say(null), NOTICE_MS);
  draw();
}

/** `work` returns a sentence about what it did. */
export async function attempt(work) {
  try {
    say(await work());
  } catch (problem) {
    say(problem.message, true);
  }
  await reload();
}

/**
 * Asks before `work` is done. `content` is drawn afresh each time, and `work` gets the values of
 * its named fields. After a failure the dialog stays, and says why.
 */
export function ask({ title, content, verb, danger = false, work }) {
  dialog = { title, content, verb, danger, work, busy: false, failure: null };
  say(null);
}

async function confirm(event) {
  event.preventDefault();
  const asked = dialog;
  asked.busy = true;
  const values = Object.fromEntries(new FormData(event.target));
  draw();
  try {
    const done = await asked.work(values);
    if (dialog === asked) closeDialog();
    say(done);
  } catch (problem) {
    Object.assign(asked, { busy: false, failure: problem.message });
    if (dialog === asked) draw();
    else say(problem.message, true);
  }
  await reload();
}

function closeDialog() {
  dialog = null;
  document.querySelector("dialog")?.close();
  draw();
}

export function draw() {
  render(document.getElementById("console"), [
    frame(operator && screenView()),
    h("div.notices", { role: "status" }, notice && noticeView()),
    dialog && dialogView(),
  ]);
}

function screenView() {
  if (!current) return null;
  const { screen, loaded, problem } = current;
  return [
    problem &&
      h(
        "div.trouble",
        { role: "alert" },
        h("p", problem.message, loaded && " What is shown may be out of date."),
        screen.rescue?.(problem),
      ),
    loaded ? screen.view() : !problem && h("p.hint", "Loading…"),
  ];
}

function noticeView() {
  return h(
    "p",
    { class: notice.failed && "failed" },
    h("span", notice.text),
    h("button.quiet", { onclick: () => say(null), "aria-label": "Close the notice" }, "✕"),
  );
}

function dialogView() {
  const { title, content, verb, danger, work, busy, failure } = dialog;
  return h(
    "dialog.question",
    {
      key: title,
      "aria-label": title,
      mounted: (element) => element.isConnected && element.showModal(),
      oncancel: closeDialog,
    },
    h(
      "form",
      { onsubmit: confirm },
      h("h2", title),
      h("div.stack", content()),
      failure && h("p.trouble", { role: "alert" }, failure),
      h(
        "div.row",
        h("button", { type: "button", onclick: closeDialog }, work ? "Cancel" : "Close"),
        work && h("button", { class: danger ? "danger" : "primary", disabled: busy }, verb),
      ),
    ),
  );
}
