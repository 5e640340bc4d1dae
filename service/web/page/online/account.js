// Carrying the user to another device by a link, and erasing them.

import { api } from "../api.js";
import { copy } from "../clipboard.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { t } from "../language.js";
import { complain } from "../problems.js";
import { preferences } from "../saved.js";
import { closeSheet, openSheet, say } from "../screen.js";
import { clearOfFinger } from "../taps.js";
import { asUser, currentUser, keepUser } from "./user.js";

export function openAccount() {
  const link = `${location.origin}/#user=${currentUser().token}`;
  openSheet(t("myUser"), () => [
    h("p", t("carryAbout", { name: preferences().userName })),
    h("button.primary", { onclick: () => copy(link) }, t("copyLink")),
    h("button", { onclick: askToErase }, t("eraseMe")),
  ]);
}

function askToErase() {
  const erased = () => {
    keepUser(null);
    closeSheet();
    say(t("erased"));
  };
  const onclick = () => asUser((user) => user.erase()).then(erased, complain);
  openSheet(t("eraseMe"), () => [
    h("p.hint", t("eraseAbout")),
    h("button.danger", { onclick, mounted: clearOfFinger }, t("eraseMe")),
  ]);
}

/** For a link that brings a user. It asks first, since a guest who is replaced has no way back. */
export function offerUser(token, onTaken) {
  const user = api.user(token);
  const question = ({ user: { name } }) => {
    const replaces = currentUser() && currentUser().token !== token;
    const onclick = () => {
      keepUser(user, name);
      onTaken();
    };
    return [
      replaces && h("p", t("replacesUser", { name: preferences().userName })),
      h("button.primary", { onclick }, t("playAs", { name })),
    ];
  };
  const profile = user.profile().catch((problem) => {
    throw problem.status === 401 ? new Error(t("deadLink")) : problem;
  });
  openSheet(t("myUser"), fetched(profile, question));
}
