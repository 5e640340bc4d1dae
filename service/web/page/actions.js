// Buttons for legal actions of any game, asking for a target, text or a confirmation if need be.

import { spoken } from "./cards.js";
import { h } from "./dom.js";
import { submitting, textField } from "./fields.js";
import { closeSheet, openSheet } from "./screen.js";

const PROTOCOL_FIELDS = ["type", "turn", "needs"];

/** The types on offer whose catalogue entries pass `wanted`, in the server's order. */
export function offered(session, wanted) {
  const types = new Set(session.table.legal_actions.map(({ type }) => type));
  return [...types].filter((type) => wanted(session.words.action(type)));
}

/** One button for all the listed actions of a type, or null if there are none. */
export function actionButton(session, type, look) {
  const [actions, info] = [session.legal(type), session.words.action(type)];
  if (!actions.length) return null;
  const immediate = actions.length === 1 && info.text === "none" && !info.drastic;
  const onclick = () =>
    immediate ? session.act(actions[0]) : openSheet(info.label, () => choices(session, info));
  const detail = immediate && describe(session, actions[0]);
  return h(
    "button",
    { key: type, class: look, "data-action": type, onclick },
    detail ? `${info.label}: ${detail}` : info.label,
  );
}

export function confirmAction(session, action) {
  const info = session.words.action(action.type);
  const same = (listed) => JSON.stringify(listed) === JSON.stringify(action);
  openSheet(info.label, () => choices(session, info, same));
}

function choices(session, info, wanted = () => true) {
  const actions = session.legal(info.type).filter(wanted);
  if (!actions.length) return h("p.hint", "The moment for that has passed.");
  const post = ({ text }, button) => {
    const action = actions[button?.dataset.choice ?? 0];
    closeSheet();
    session.act(text?.trim() ? { ...action, text } : action);
  };
  const required = info.text === "required";
  // Enter in the text field would pick the first of several choices unseen.
  const onkeydown = (event) => {
    if (event.key === "Enter" && actions.length > 1) event.preventDefault();
  };
  return h(
    "form.stack",
    { onsubmit: submitting(post) },
    info.drastic && h("p.hint", "This is hard to undo. Are you sure?"),
    info.text !== "none" &&
      textField(required ? "Your words" : "Add a few words, if you like", {
        name: "text",
        required,
        onkeydown,
      }),
    h(
      "div.choices",
      actions.map((action, index) => {
        const detail = describe(session, action);
        const look = info.drastic ? "danger" : actions.length === 1 && "primary";
        return h(
          "button",
          { key: detail, class: look, "data-choice": index },
          detail || info.label,
        );
      }),
    ),
  );
}

function describe(session, action) {
  const word = (name, value) => {
    if (name === "player_id") return session.nameOf(value);
    return name === "cards" ? value.map(spoken).join(", ") : [value].flat().join(", ");
  };
  return Object.entries(action)
    .filter(([name]) => !PROTOCOL_FIELDS.includes(name))
    .map(([name, value]) => word(name, value))
    .filter(Boolean)
    .join(" · ");
}
