// Before the deal: the invitation, who is here, and the options.

import { actionButton, confirmAction } from "./actions.js";
import { avatar } from "./avatar.js";
import { h } from "./dom.js";
import { seatSwitcher } from "./handover.js";
import { invitation } from "./invitation.js";
import { t } from "./language.js";
import { optOuts } from "./menu.js";
import { takeOverButton } from "./messages/notices.js";
import { houseRules, setupFields } from "./setup.js";
import { nameWithNotes } from "./side.js";

export function lobbyButtons(session) {
  if (session.match) {
    return h("button", { onclick: () => session.act({ type: "leave" }) }, t("stopLooking"));
  }
  return [actionButton(session, "add_bot"), dealButton(session), takeOverButton(session)];
}

export function lobby(session) {
  const { table } = session;
  const count = table.players.length;
  const { seats, countdown } = session.match?.emptySeats(table) ?? {};
  return h(
    "div.lobby",
    { tabindex: 0 },
    h(
      "section.panel.guests",
      h("h2", t("players", { count }), table.locked && ` · ${t("locked")}`),
      h(
        "ul",
        table.players.map((player) => guest(session, player)),
        seats,
      ),
      countdown,
      botsByLevel(session),
    ),
    session.code && h("section.panel.invite", h("h2", t("bringFriends")), invitation(session)),
    h(
      "section.panel.setup",
      h("h2", t("thisTable")),
      h("p.hint", session.words.game.description),
      optionsEditor(session),
      houseRules(session),
      seatSwitcher(session),
      optOuts(session),
    ),
  );
}

function guest(session, player) {
  const { table } = session;
  const kick = session.legal("kick").find(({ player_id }) => player_id === player.id);
  const notes = [
    player.id === table.you && t("you"),
    player.id === table.host && hostNote(session),
    levelOf(session, player),
  ];
  return h(
    "li.who",
    { key: player.id },
    avatar(player, session.nameOf(player.id)),
    nameWithNotes(session, player, ...notes),
    kick &&
      h(
        "button.quiet",
        {
          "aria-label": `${session.labelOf("kick")}: ${session.nameOf(player.id)}`,
          onclick: () => (player.bot ? session.act(kick) : confirmAction(session, kick)),
        },
        "✕",
      ),
  );
}

function hostNote(session) {
  const { stands_in_for } = session.table;
  return stands_in_for ? t("standsIn", { name: session.nameOf(stands_in_for) }) : t("host");
}

function levelsOf({ words }) {
  return words.catalogue.settings.find(({ name }) => name === "bot_level").choices;
}

function levelOf(session, { level }) {
  return levelsOf(session).find(({ value }) => value === level)?.label;
}

/** "Add a bot" seats one at the table's level, and these at a level of its own. */
function botsByLevel(session) {
  const [action] = session.legal("add_bot");
  if (!action || session.decoration.pureChance) return null;
  const button = ({ value: level, label }) => {
    const onclick = () => session.act({ ...action, level });
    const name = `${session.labelOf(action.type)}: ${label}`;
    return h("button.chip", { onclick, "aria-label": name }, `+ ${label}`);
  };
  return h("div.row.wide", levelsOf(session).map(button));
}

function dealButton(session) {
  const { you, host } = session.table;
  if (!you || you !== host) return null;
  const [deal] = session.legal("deal");
  // A value that is out of range never reached the table, and mustn't be passed over in silence.
  const onclick = () =>
    (document.querySelector(".options")?.reportValidity() ?? true) && session.act(deal);
  const props = { class: session.sending("deal") && "sending", disabled: !deal, onclick };
  return h("button.primary", props, session.labelOf("deal"));
}

function optionsEditor(session) {
  if (!session.legal("set_options").length) return null;
  const { table, words, outbox } = session;
  // A change builds on those still on their way, or on a slow link it would undo them.
  const latest = (group) =>
    Object.assign({}, table[group], ...outbox.actions.map((action) => action[group]));
  const values = { ...table, options: latest("options"), settings: latest("settings") };
  const change = (group, changes) => session.act({ type: "set_options", [group]: changes });
  const layout = { inSight: ["chat"], summary: session.labelOf("set_options") };
  const { presets, rest } = setupFields(words, values, change, layout);
  return h("form.options.stack", { onsubmit: (event) => event.preventDefault() }, presets, rest);
}
