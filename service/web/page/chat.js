// Everything that players have typed at this table, from its start, and a field to add to it.

import { wordsField } from "./actions.js";
import { h } from "./dom.js";
import { submitting } from "./fields.js";
import { t } from "./language.js";
import { complain } from "./problems.js";
import { markSeen, seenUpTo } from "./saved.js";
import { openSheet } from "./screen.js";

export function chatButton(session) {
  const { id, table } = session;
  const typed = typedEvents(session);
  if (!table.settings.chat && !typed.length) return null;
  const unread = typed.some(({ seq }) => seq > seenUpTo(id, "chat"));
  const props = {
    class: unread && "unread",
    "aria-label": t("chat"),
    onclick: () => openChat(session),
  };
  return h("button.quiet.chat-button", props, h("span"));
}

function typedEvents({ events }) {
  return events.filter(({ note }) => note);
}

function openChat(session) {
  openSheet(t("chat"), () => [history(session), sayForm(session)]);
  session.readWholeLog().catch(complain);
}

function history(session) {
  const typed = typedEvents(session);
  if (!typed.length) return h("p.hint", t("nothingSaid"));
  markSeen(session.id, { chat: typed.at(-1).seq });
  const [removal] = session.legal("remove_message");
  const message = ({ seq, text }) => {
    const onclick = () => session.act({ type: removal.type, seq });
    const label = removal && `${session.labelOf(removal.type)}: ${text}`;
    return h(
      "li",
      { key: seq },
      h("p", text),
      removal && h("button.quiet", { onclick, "aria-label": label }, t("remove")),
    );
  };
  return h("div.chat", { tabindex: 0 }, h("ol", typed.map(message)));
}

/** Words stay in the field until the server has taken them. */
function sayForm(session) {
  const { draft } = session;
  const { you, settings } = session.table;
  const [action] = session.legal("say");
  if (!action) {
    const why = !settings.chat ? t("chatIsOff") : session.player(you)?.muted && t("youAreMuted");
    return why && h("p.hint", why);
  }
  const send = async () => {
    const { text } = draft;
    if (!(await session.act({ ...action, text })) || draft.text !== text) return;
    draft.text = "";
    document.querySelector(".say")?.reset();
  };
  return h(
    "form.stack.say",
    { onsubmit: submitting(send) },
    wordsField(draft, { required: true }),
    h("button.primary", { class: session.sending("say") && "sending" }, session.labelOf("say")),
  );
}
