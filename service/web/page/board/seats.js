// One player at the table.

import { avatar } from "../avatar.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { snug } from "../snug.js";
import { takerOf } from "../story.js";
import { picked, tap } from "./picking.js";

export function seatView(session, seat) {
  const { table } = session;
  const { player_id: id, role, note, idle, card_count: count, score, pick } = seat;
  const [player, name] = [session.player(id), session.nameOf(id)];
  const awaited = table.waiting_on.includes(id);
  const absence = session.absenceOf(id);
  const tag = absence ?? note;
  const optOuts = session.optOutsOf(id);
  const optOut = optOuts.length > 1 ? t("pointsOnly") : optOuts[0];
  return h(
    pick ? "button.seat" : "div.seat",
    {
      "data-seat": id,
      class: [
        toneOf(session, role),
        awaited && "awaited",
        (idle || absence) && "idle",
        id === table.you && "you",
      ],
      ...(pick && {
        "aria-pressed": picked(session).includes(seat),
        onclick: () => tap(session, seat),
      }),
    },
    avatar(player, name),
    h("bdi.name", { title: name }, snug(session.shortNameOf(id))),
    count > 0 && h("span.count", { "aria-hidden": true }, count),
    tag && h("span.tag", { key: tag }, snug(tag)),
    role && h("span.role", snug(role)),
    score > 0 && h("span.score", h("span.spoken", `${t("score")} `), score),
    optOut && h("span.opt-out", snug(optOut)),
    !pick && justTook(session, id),
    h(
      "span.spoken",
      id === table.you && ` (${t("you")})`,
      count != null && `, ${t("cards", { count })}`,
      awaited && `, ${t("toPlay")}`,
    ),
  );
}

function toneOf({ decoration, table, words }, role) {
  const tones = Object.entries(decoration.tones ?? {});
  return tones.find(([key]) => words.title(key, table) === role)?.[1];
}

/** A forfeit of the latest update flashes on its seat. The feed has it in words. */
function justTook({ news, words }, id) {
  const event = news.filter((event) => takerOf(event) === id).at(-1);
  if (!event) return null;
  const lines = words.amounts(event).map(({ label, amount }) => h("span", `${label} +${amount}`));
  return h("span.bubble", { key: event.seq, "aria-hidden": true }, lines);
}
