// The ways into a table: its code, a link, a QR code, and a link for a TV.

import { api } from "./api.js";
import { copy } from "./clipboard.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { complain } from "./problems.js";
import { openSheet, redraw } from "./screen.js";

export function openInvitation(session) {
  openSheet(t("bringFriends"), () => invitation(session));
}

export function invitation(session) {
  const { code, invite, credentials } = session;
  const origin = invite ? new URL(invite.url).origin : location.origin;
  return h(
    "div.invitation",
    invite && h("img", { src: invite.qr, alt: t("qrCode") }),
    h(
      "div.caption",
      h("small", t("scanOrEnter", { address: `${new URL(origin).host}/?join` })),
      h("b.code", code),
      invite && h("small.link", invite.url),
    ),
    credentials.length > 0 && [
      h(
        "div.row.wide",
        invite && h("button.chip", { onclick: () => copy(invite.url) }, t("copyLink")),
        tvButtons(session, origin),
      ),
      invite?.reachable === false && howToBeReached(),
    ],
  );
}

/** Only the host's link shows the code and the chat. Each new one stops the last, so it is asked for. */
function tvButtons(session, origin) {
  const { id, table, tvToken } = session;
  const host = session.held(table.host);
  const mayWatch = table.settings.spectators;
  if (host && !tvToken && (mayWatch || !table.fixed?.includes("settings.spectators"))) {
    return h("button.chip", { onclick: () => connectTv(session, host) }, t("connectTv"));
  }
  const address = `/#watch=${id}${tvToken ? `&screen=${tvToken}` : ""}`;
  return (
    (tvToken || mayWatch) && [
      h("a.button.chip", { href: address, target: "_blank" }, t("tvView")),
      h("button.chip", { onclick: () => copy(origin + address) }, t("copyTvLink")),
    ]
  );
}

async function connectTv(session, { token }) {
  const screen = await api.seat(session.id, token).addScreen().catch(complain);
  session.tvToken = screen?.token;
  redraw();
}

function howToBeReached() {
  const text = t("unreachableLink", { host: "`--host 0.0.0.0`", url: "`--public-url`" });
  return h(
    "p.hint",
    text.split("`").map((part, index) => (index % 2 ? h("code", part) : part)),
  );
}
