// The one place where the page speaks. It has three parts, and none ever hides another: what
// happens at the table, what concerns me, and what to do now.
// It stands above the hand, so a message neither covers nor moves a card or a button there.

import { countdown } from "../clock.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { answerView } from "../screen.js";
import { personalNews } from "./news.js";
import { alarmingNotice, otherNotice, standingLines } from "./notices.js";
import { ticker } from "./ticker.js";

/** `howTo` says what to tap for the prompt's move. */
export function messages(session, howTo) {
  // A notice that needs an answer comes first. The player's own news waits behind it.
  const notice = alarmingNotice(session) ?? otherNotice(session) ?? personalNews(session);
  const lines = [...standingLines(session), ...(notice.lines ?? [])];
  return h(
    "section.messages",
    { "aria-label": t("messages"), class: session.yourTurn && "your-turn" },
    ticker(session),
    lines.length > 0 && noticeView({ ...notice, lines }),
    prompt(session, howTo),
  );
}

/** For the heading of a sheet, which covers the box. */
export function alarmView(session) {
  const notice = alarmingNotice(session);
  return notice && noticeView(notice);
}

function noticeView({ key, lines, button, tone, mounted }) {
  return h(
    "div.news",
    { key, class: tone, mounted },
    h("div.lines", { role: "alert", tabindex: 0 }, lines),
    button,
  );
}

/** An answer to the player's own tap, such as a hint, takes the prompt's place while it lasts. */
function prompt(session, howTo) {
  const { table, yourTurn } = session;
  const words =
    session.status === "reconnecting"
      ? h("strong", t("reconnecting"))
      : [yourTurn && [h("strong", headline(session)), " "], session.briefly(table.guide.prompt)];
  return h(
    "div.prompt",
    h(
      "div.lines",
      { tabindex: 0, "data-focus-home": true },
      answerView(),
      h("p", { role: "status" }, words, yourTurn && howTo && [" ", h("em", howTo)]),
    ),
    session.busy && h("small.in-flight", t("sending")),
    countdown(table),
  );
}

function headline(session) {
  const name = session.nameOf(session.table.you);
  return session.shared ? t("yourTurnNamed", { name }) : t("yourTurn");
}
