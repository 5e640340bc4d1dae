// Reporting another player to whoever runs the service. Nobody at the table is told.

import { h } from "./dom.js";
import { t } from "./language.js";
import { complain } from "./problems.js";
import { closeSheet, openSheet, say } from "./screen.js";
import { clearOfFinger } from "./taps.js";

export function reportButton(session) {
  const { you } = session.table;
  if (!you || !reportable(session).length) return null;
  const sent = () => {
    closeSheet();
    say(t("reported"));
  };
  const choice = ({ id }) => {
    const onclick = () => session.seat.report(id).then(sent, complain);
    const props = { key: id, onclick, mounted: clearOfFinger };
    return h("button.danger", props, h("span.caption", h("bdi", session.nameOf(id))));
  };
  const content = () => [
    h("p.hint", t("reportAbout")),
    h("div.choices", reportable(session).map(choice)),
  ];
  return h("button", { onclick: () => openSheet(t("report"), content) }, t("report"));
}

/** Someone who has gone can be reported too. Only the log says which of those were bots. */
function reportable({ table, events }) {
  const wasBot = ({ id }) => events.some((event) => event.bot && event.player_id === id);
  return [...table.players, ...table.former_players].filter(
    (player) => player.id !== table.you && !player.bot && !wasBot(player),
  );
}
