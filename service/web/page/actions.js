// Buttons for legal actions of any game, asking for a target, text or a confirmation if need be.

import { h } from "./dom.js";
import { submitting, textField } from "./fields.js";
import { t } from "./language.js";
import { openSheet, redraw } from "./screen.js";
import { snug } from "./snug.js";
import { clearOfFinger } from "./taps.js";

const LONGEST_TEXT = 200;

/** What the table's less obvious actions lead to. */
const EXPLANATIONS = {
  claim_host: ({ settings }) => t("claimAbout", { count: settings.host_claim_seconds }),
  offer_recovery: () => t("recoveryAbout"),
  new_code: () => t("newCodeAbout"),
};

/** The types on offer whose catalogue entries pass `wanted`, in the server's order. */
export function offered(session, wanted) {
  const types = new Set(session.table.legal_actions.map(({ type }) => type));
  return [...types].filter((type) => wanted(session.words.action(type)));
}

/**
 * One button for all the listed actions of a type, or null if there are none.
 * `afterwards` is called once an action that needed no asking has been applied.
 */
export function actionButton(session, type, { look, afterwards, mounted } = {}) {
  const [actions, info] = [session.legal(type), session.words.action(type)];
  if (!actions.length) return null;
  const needsAsking =
    takesWords(session, info) || info.drastic || info.stakes || type in EXPLANATIONS;
  const immediate =
    actions.length === 1 && !needsAsking && !(actions[0].player_id && info.scope === "table");
  const post = async () => (await session.act(actions[0])) && afterwards?.();
  const onclick = immediate ? post : () => ask(session, type);
  return h(
    "button",
    {
      key: type,
      class: [look, session.sending(type) && "sending"],
      "data-action": type,
      onclick,
      mounted,
    },
    snug(session.briefly(immediate ? wordsFor(session, actions[0]) : session.labelOf(type))),
  );
}

export function confirmAction(session, action) {
  ask(session, action.type, (listed) => JSON.stringify(listed) === JSON.stringify(action));
}

function takesWords(session, { text }) {
  const { settings, you } = session.table;
  return (
    text === "required" || (text === "optional" && settings.notes && !session.player(you)?.muted)
  );
}

function wordsFor(session, action) {
  const { legal_actions, guide } = session.table;
  const button = guide.buttons.find(({ index }) => legal_actions[index] === action);
  return button?.label ?? session.labelOf(action.type);
}

function ask(session, type, wanted = () => true) {
  const draft = { text: "" };
  const close = openSheet(session.labelOf(type), () =>
    choices(session, type, wanted, draft, close),
  );
}

function choices(session, type, wanted, draft, close) {
  const [actions, info] = [session.legal(type).filter(wanted), session.words.action(type)];
  // The stream can show an action done before its own reply arrives.
  const nothingLeft = h("p.hint", session.sending(type) ? t("sending") : t("momentPassed"));
  if (!actions.length && !draft.text) return nothingLeft;
  // The sheet stays until the server agrees, so that refused words aren't lost.
  const post = async (_, button) => {
    const action = actions[button?.dataset.choice ?? 0];
    if (!action || session.sending(type)) return;
    const applied = await session.act(draft.text.trim() ? { ...action, text: draft.text } : action);
    if (applied) close();
  };
  const look = info.drastic ? "danger" : actions.length === 1 && "primary";
  const choice = (action, index) =>
    h(
      "button",
      {
        key: action.player_id,
        class: [look, session.sending(type) && "sending"],
        "data-choice": index,
        mounted: (info.drastic || type in EXPLANATIONS) && clearOfFinger,
      },
      action.player_id ? playerChoice(session, action.player_id) : wordsFor(session, action),
    );
  const explanation =
    info.stakes ?? EXPLANATIONS[type]?.(session.table) ?? (info.drastic && t("areYouSure"));
  return h(
    "form.stack",
    { onsubmit: submitting(post) },
    explanation && h("p.hint", explanation),
    takesWords(session, info) &&
      wordsField(draft, { required: info.text === "required", severalChoices: actions.length > 1 }),
    actions.length ? h("div.choices", actions.map(choice)) : nothingLeft,
  );
}

function playerChoice(session, id) {
  const optOuts = session.optOutsOf(id);
  return h(
    "span.caption",
    h("bdi", session.nameOf(id)),
    optOuts.map((label) => h("small.opt-out", label)),
  );
}

export function wordsField(draft, { required, severalChoices }) {
  const count = [...draft.text].length;
  const oninput = ({ target }) => {
    draft.text = target.value;
    redraw();
  };
  const mounted = (input) => (input.value = draft.text);
  // Enter would pick the first of several choices unseen.
  const onkeydown = (event) => event.key === "Enter" && severalChoices && event.preventDefault();
  return [
    textField(required ? t("yourWords") : t("optionalWords"), {
      required,
      oninput,
      onkeydown,
      mounted,
    }),
    h("small.counter", { class: count > LONGEST_TEXT && "over" }, `${count} / ${LONGEST_TEXT}`),
  ];
}
