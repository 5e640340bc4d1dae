// The ways into a table: its code, a link, a QR code, and a link for a TV.

import { copy } from "./clipboard.js";
import { h } from "./dom.js";
import { openSheet } from "./screen.js";

export function openInvitation(session) {
  openSheet("Bring your friends", () => invitation(session));
}

export function invitation({ id, code, invite, credentials }) {
  const origin = invite ? new URL(invite.url).origin : location.origin;
  const tvAddress = `/#watch=${id}&code=${encodeURIComponent(code)}`;
  return h(
    "div.invitation",
    invite && h("img", { src: invite.qr, alt: "QR code of the link to join" }),
    h(
      "div.caption",
      h("small", "Scan, or enter this code"),
      h("b.code", code),
      invite && h("small.link", invite.url),
    ),
    credentials.length > 0 && [
      h(
        "div.row.wide",
        invite && h("button.chip", { onclick: () => copy(invite.url) }, "Copy link"),
        h("a.button.chip", { href: tvAddress, target: "_blank" }, "TV view"),
        h("button.chip", { onclick: () => copy(origin + tvAddress) }, "Copy TV link"),
      ),
      invite?.reachable === false &&
        h(
          "p.hint",
          "Only this computer can open the link. To let your Wi-Fi in, start the server with ",
          h("code", "--host 0.0.0.0"),
          ".",
        ),
    ],
  );
}
