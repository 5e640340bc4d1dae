// The operator's actions at a table. The server lists them, and the catalogue has their labels.

import { card } from "../page/cards.js";
import { h } from "../page/dom.js";
import { optionFields } from "../page/fields.js";
import { operator } from "./access.js";
import { button, isolated } from "./parts.js";
import { ask, attempt, draw, replaceWith } from "./shell.js";

// Every other action asks first.
const UNDOABLE = ["lock", "unlock", "set_chat", "unmute"];
const ON_LEAVERS = ["remove_name", "mute", "unmute", "kick"];
const CONSEQUENCES = {
  add_bot: "A bot takes a new seat.",
  deal: "The game starts with those who are seated.",
  end: "The game ends where it stands, and counts for no rating.",
  kick: "They lose their seat. An open table gets a new code.",
  mark_away: "A bot plays their seat until they come back.",
  mute: "They can play, but not type. An open table gets a new code.",
  new_code: "Nobody can join with the old code.",
  offer_recovery: "You are shown a code that moves their seat to a new device, unless they object.",
  rematch: "The result is cleared, and the table goes back to its lobby.",
  remove_name: "They get a name such as Player 3 at this table, in past events too.",
  transfer_host: "They become the host for good.",
};

export function tableButtons(watched) {
  const { table } = watched;
  const own = table.legal_actions.filter((action) => !action.player_id);
  const one = (action) => {
    if (action.type === "set_options") return button("Settings", () => changeSettings(watched));
    if (action.type !== "remove_message") return actionButton(watched, action);
    // The log has a button for each message, but a made rule outlasts its event.
    const label = `Remove the rule “${isolated(action.words)}”`;
    return action.words && messageButton(watched, action.seq, action.words, label);
  };
  return [own.map(one), deleteButton(table.id)];
}

export function playerButtons(watched, player) {
  const { legal_actions, board, host, stands_in_for } = watched.table;
  const isIdle = ({ type }) => type === "transfer_host" && player.id === host && !stands_in_for;
  let own = legal_actions.filter((action) => action.player_id === player.id && !isIdle(action));
  // Only the latest few who left are listed, but the actions reach them all.
  if (player.left && !own.length) own = ON_LEAVERS.map((type) => ({ type, player_id: player.id }));
  const holdsCards = board.seats.some((seat) => seat.player_id === player.id && seat.card_count);
  return [
    own.map((action) => actionButton(watched, action, player)),
    holdsCards &&
      !player.left &&
      button("Show the hand", () => attempt(() => showHand(watched, player))),
  ];
}

function actionButton({ table, words }, action, player) {
  const { label: usual, drastic } = words.action(action.type);
  const plainer = { kick: "Kick", set_chat: `Switch chat ${action.on ? "on" : "off"}` };
  const label = plainer[action.type] ?? usual;
  const title = player ? `${label}: ${isolated(player.name)}` : label;
  const work = async () => {
    const { events } = await operator.act(table.id, action);
    return events[0]?.text || "Done.";
  };
  const content = () => h("p", CONSEQUENCES[action.type] ?? "This can't be undone.");
  const question = { title, content, verb: label, danger: drastic, work };
  const onclick = () => (UNDOABLE.includes(action.type) ? attempt(work) : ask(question));
  return button(label, onclick, action.type === "mark_away" && "primary");
}

export function messageButton({ table }, seq, text, label = "Remove") {
  const question = {
    title: "Remove these words for good",
    content: () => h("blockquote", h("bdi", text)),
    verb: "Remove",
    danger: true,
    work: async () => {
      await operator.act(table.id, { type: "remove_message", seq });
      return "The words are removed.";
    },
  };
  return button(label, () => ask(question));
}

export function deleteButton(id) {
  const question = {
    title: "Delete the table",
    content: () => h("p", "Its game and its log go for good, and its players are shut out."),
    verb: "Delete",
    danger: true,
    work: async () => {
      await operator.deleteTable(id);
      replaceWith("#tables");
      return "The table is deleted.";
    },
  };
  return button("Delete the table", () => ask(question), "danger");
}

async function showHand({ table }, player) {
  const { board } = await operator.table(table.id, { seat: player.id });
  const held = board.zones.filter(({ layout }) => layout === "hand").flatMap(({ cards }) => cards);
  const content = () =>
    h(
      "div.row.shown-hand",
      held.map((each) => card(each.card)),
    );
  ask({ title: `The hand of ${isolated(player.name)}`, content });
}

/** Only what was changed is sent, since the host can no longer change what the operator gives. */
function changeSettings({ table, words }) {
  const changes = { settings: {}, options: {} };
  const fields = (group, described) =>
    optionFields(described, { ...table[group], ...changes[group] }, (name, value) => {
      changes[group][name] = value;
      draw();
    });
  ask({
    title: "Settings",
    content: () => [
      h("p.hint", "The host can't change what you set. A new clock starts the turn's time afresh."),
      fields("settings", words.catalogue.settings),
      table.status === "lobby" &&
        h("details", h("summary", "The game's options"), fields("options", words.game.options)),
    ],
    verb: "Save",
    work: async () => {
      await operator.act(table.id, { type: "set_options", ...changes });
      return "The settings are saved.";
    },
  });
}
