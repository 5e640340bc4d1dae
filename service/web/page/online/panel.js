// The first screen's way to play with strangers: a button for each queue.

import { h } from "../dom.js";
import { nameField } from "../joining.js";
import { t } from "../language.js";
import { snug } from "../snug.js";
import { openAccount } from "./account.js";
import { openLeaderboard } from "./leaderboard.js";
import { openMyGames } from "./my-games.js";
import { currentUser, play } from "./user.js";

export function onlinePanel(page) {
  const { form, queues } = page;
  const rated = queues.filter((queue) => queue.rated);
  const queueButton = ({ name, label, seats, waiting }) => {
    const onclick = () => page.sit(() => play(name, form.name.trim() || t("player")));
    return h(
      "button.primary",
      { key: name, onclick, class: page.busy && "sending" },
      snug(label),
      " ",
      h("small", waiting ? t("waiting", { count: waiting }) : t("players", { count: seats })),
    );
  };
  const link = (words, onclick) => h("button.quiet", { key: words, onclick }, words);
  return h(
    "section.panel.online",
    { "aria-label": t("playOnline") },
    h("h2", t("playOnline")),
    nameField(form, { placeholder: t("player") }),
    h("div.queues", queues.map(queueButton)),
    h(
      "div.row",
      rated.length > 0 && link(t("leaderboard"), () => openLeaderboard(rated)),
      currentUser() && [
        link(t("myGames"), () => openMyGames(page)),
        link(t("myUser"), openAccount),
      ],
    ),
  );
}
