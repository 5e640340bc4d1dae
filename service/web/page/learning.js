// The server's help: the rules as this table plays them, a hint, and a finished round's cards.

import { suggest } from "./board/picking.js";
import { card } from "./cards.js";
import { h } from "./dom.js";
import { fetched } from "./fetched.js";
import { t } from "./language.js";
import { complain } from "./problems.js";
import { openSheet, say } from "./screen.js";

export function rulesButton(session) {
  const sections = ({ sections }) =>
    sections.map(({ title, text }) => h("section.rules", h("h3", title), h("p", text)));
  const onclick = () => openSheet(t("howToPlay"), fetched(session.seat.rules(), sections));
  return h("button.chip", { onclick }, t("howToPlay"));
}

export function hintButton(session) {
  if (!session.table.settings.hints) return null;
  const onclick = async () => {
    const { turn, you } = session.table;
    const hint = await session.seat.hint().catch(complain);
    // It can name cards, and the phone may have changed hands since.
    if (!hint || session.table.turn !== turn || session.table.you !== you) return;
    suggest(session, hint.action);
    say(hint.text, "advice");
  };
  return h("button.hint-button", { onclick, disabled: !session.yourTurn }, t("hint"));
}

export function replayButton(session, round) {
  if (!session.table.settings.reveal) return null;
  const row = (title, cards) =>
    h(
      "section.replayed",
      h("h3", title),
      h(
        "div.row",
        cards.map((code) => card(code)),
      ),
    );
  const dealt = ({ hands, piles, centre }) => [
    hands.map(({ player_id, cards }) => row(session.nameOf(player_id), cards)),
    piles.map((cards, index) => row(t("pileNumber", { number: index + 1 }), cards)),
    centre.length > 0 && row(t("centre"), centre),
  ];
  const onclick = () => openSheet(t("seeTheDeal"), fetched(session.seat.replay(round), dealt));
  return h("button", { onclick }, t("seeTheDeal"));
}
