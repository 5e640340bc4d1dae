// The screen for one table: its bar, its notices, the lobby or the game, and the side column.

import { apiPanel, apiPanelButton } from "./api-panel.js";
import { h } from "./dom.js";
import { dock } from "./dock.js";
import { invitation, openInvitation } from "./invitation.js";
import { lobby } from "./lobby.js";
import { openMenu } from "./menu.js";
import { notices } from "./notices.js";
import { felt } from "./seats.js";
import { feed, tallies } from "./side.js";

export function room(session) {
  if (!session.table)
    return h("main.loading", h("h1.logo", "Last Call"), h("p", "Finding the table…"));
  const { table, words } = session;
  const [watching, inLobby] = [!session.credentials.length, table.status === "lobby"];
  const yourTurn = table.waiting_on.includes(table.you);
  document.title = `${yourTurn ? "Your turn · " : ""}${words.game.label} · Last Call`;
  return [
    h(
      "div.room",
      {
        class: [watching && "tv", inLobby && "in-lobby"],
        "data-status": table.status,
        "data-version": table.version,
        "aria-busy": session.busy || session.switching,
      },
      bar(session),
      h("main.stage", notices(session), inLobby ? lobby(session) : game(session)),
      h(
        "aside.side",
        { "aria-label": "Tallies and events" },
        watching && !inLobby && session.code && h("section.panel.scan", invitation(session)),
        !inLobby && tallies(session),
        feed(session),
      ),
    ),
    h(
      "div.spoken",
      { role: "status" },
      session.news.map(({ seq, text }) => h("p", { key: seq }, text)),
    ),
    apiPanel(),
  ];
}

function game(session) {
  const parts = session.board.draw(session);
  return [felt(session, parts.seats, parts.centre), parts.notes, dock(session, parts)];
}

function bar(session) {
  const { table, words, code } = session;
  return h(
    "header.bar",
    h("a.logo", { href: "/" }, "Last Call"),
    h("h1", words.game.label, table.practice && h("span.pill", "Practice")),
    code &&
      h(
        "button.chip.code",
        { onclick: () => openInvitation(session), "aria-label": `Invite with code ${code}` },
        code,
      ),
    apiPanelButton(),
    h("button.quiet.menu", { onclick: () => openMenu(session), "aria-label": "Menu" }, h("span")),
  );
}
