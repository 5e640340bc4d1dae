// The screen for one table: its bar, the lobby or the game, and the side column.

import { apiPanel, apiPanelButton } from "./api-panel.js";
import { calls } from "./api.js";
import { felt } from "./board/felt.js";
import { hands } from "./board/hand.js";
import { chatButton } from "./chat.js";
import { h } from "./dom.js";
import { takePhoneButton } from "./handover.js";
import { invitation, openInvitation } from "./invitation.js";
import { t } from "./language.js";
import { rulesButton } from "./learning.js";
import { lobby, lobbyButtons } from "./lobby.js";
import { openMenu } from "./menu.js";
import { messages } from "./messages/box.js";
import { howToPick, moves } from "./moves.js";
import { results } from "./results.js";
import { feed, tallies } from "./side.js";

export function room(session) {
  if (!session.table) return loading();
  const { table, words } = session;
  const [watching, inLobby] = [!session.credentials.length, table.status === "lobby"];
  document.title = [session.yourTurn && t("yourTurn"), words.game.label, "Last Call"]
    .filter(Boolean)
    .join(" · ");
  const { look, main, howTo, controls } = inLobby ? beforeTheDeal(session) : afterTheDeal(session);
  return [
    h(
      "div.room",
      {
        class: [watching && "tv", look],
        "data-status": table.status,
        "data-version": table.version,
        "aria-busy": session.busy || session.switching,
      },
      h(
        "main.stage",
        { key: inLobby, mounted: () => scrollTo(0, 0) },
        bar(session),
        main,
        h("div.dock", messages(session, howTo), !watching && controls),
      ),
      h(
        "aside.side",
        { "aria-label": t("talliesAndEvents") },
        watching && !inLobby && session.code && h("section.panel.scan", invitation(session)),
        !inLobby && tallies(session),
        feed(session),
        apiPanel(table.settings),
      ),
    ),
    h(
      "div.spoken",
      { role: "status" },
      session.news.map(({ seq, text }) => h("p", { key: seq }, text)),
    ),
  ];
}

function loading() {
  const failing = calls.length > 0 && (calls[0].status === 0 || calls[0].status >= 500);
  return h(
    "main.loading",
    h("h1.logo", "Last Call"),
    h("p", { role: "status" }, failing ? t("waitingForServer") : t("findingTable")),
  );
}

function beforeTheDeal(session) {
  return {
    look: "in-lobby",
    main: lobby(session),
    controls: h("div.buttons", lobbyButtons(session)),
  };
}

function afterTheDeal(session) {
  const manners = session.manners.row(session);
  const result = results(session);
  if (result) return { main: result, controls: !session.table.result && manners };
  // The phone is taken where the hand will be, and never where a move was just made.
  const cards = hands(session);
  const takePhone = !cards.length && takePhoneButton(session);
  const mayHoldCards = session.table.board.secrets && session.credentials.length > 0;
  return {
    look: mayHoldCards || manners ? "with-hand" : "no-hand",
    main: felt(session),
    howTo: howToPick(session),
    controls: [takePhone ? h("div.buttons", takePhone) : cards, moves(session), manners],
  };
}

function bar(session) {
  const { table, words, code } = session;
  const invite = () => openInvitation(session);
  return h(
    "header.bar",
    h("a.logo", { href: "/" }, "Last Call"),
    h(
      "h1",
      h("span.game-name", session.match?.queue?.label ?? words.game.label),
      table.practice && h("span.pill", t("practice")),
    ),
    chatButton(session),
    rulesButton(session),
    code &&
      h("button.chip.code", { onclick: invite, "aria-label": t("inviteWith", { code }) }, code),
    apiPanelButton(table.settings),
    h(
      "button.quiet.menu",
      { onclick: () => openMenu(session), "aria-label": t("menu") },
      h("span"),
    ),
  );
}
