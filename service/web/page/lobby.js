// Before the deal: the invitation, who is here, and the options.

import { actionButton, confirmAction } from "./actions.js";
import { h } from "./dom.js";
import { optionFields } from "./fields.js";
import { seatSwitcher } from "./handover.js";
import { invitation } from "./invitation.js";
import { houseRules, optOuts } from "./menu.js";
import { avatar } from "./seats.js";
import { nameWithOptOuts } from "./side.js";
import { counted } from "./words.js";

export function lobby(session) {
  const { table } = session;
  const preferences = optOuts(session);
  return h(
    "div.lobby",
    session.code && h("section.panel.invite", h("h2", "Bring your friends"), invitation(session)),
    h(
      "section.panel.guests",
      h("h2", `${counted(table.players.length, "player")}${table.locked ? " · locked" : ""}`),
      h(
        "ul",
        table.players.map((player) => guest(session, player)),
      ),
      h("div.row.wide", actionButton(session, "add_bot"), dealButton(session)),
      h("p.hint", { role: "status", tabindex: -1, "data-focus-home": true }, nextStep(session)),
    ),
    h(
      "section.panel.setup",
      h("h2", "This table"),
      h("p.hint", session.words.game.description),
      houseRules(session),
      seatSwitcher(session),
      preferences,
      optionsEditor(session),
    ),
  );
}

function guest(session, player) {
  const { table, words } = session;
  const kick = session.legal("kick").find(({ player_id }) => player_id === player.id);
  const notes = [player.id === table.you && "You", player.id === table.host && "Host"];
  return h(
    "li.who",
    { key: player.id },
    avatar(player),
    nameWithOptOuts(player, words, ...notes, player.away && "Away"),
    kick &&
      h(
        "button.quiet",
        {
          "aria-label": `${words.action("kick").label} ${player.name}`,
          onclick: () => (player.bot ? session.act(kick) : confirmAction(session, kick)),
        },
        "✕",
      ),
  );
}

function dealButton(session) {
  const { table, words } = session;
  if (!table.you || table.you !== table.host) return null;
  const unavailable = h("button.primary", { disabled: true }, words.action("deal").label);
  return actionButton(session, "deal", "primary") ?? unavailable;
}

function nextStep(session) {
  const { table, words } = session;
  if (!table.you || table.you !== table.host)
    return `Waiting for ${session.nameOf(table.host)} to deal.`;
  if (session.legal("deal").length) return "Deal when everyone is here.";
  return `It usually takes ${words.game.min_players} to play. Invite friends, or add bots.`;
}

function optionsEditor(session) {
  if (!session.legal("set_options").length) return null;
  const { table, words } = session;
  const setter = (group) => (name, value) =>
    session.act({ type: "set_options", [group]: { [name]: value } });
  return h(
    "details",
    h("summary", words.action("set_options").label),
    optionFields(words.game.options, table.options, setter("options")),
    optionFields(words.catalogue.settings, table.settings, setter("settings")),
  );
}
