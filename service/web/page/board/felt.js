// The table itself: the seats round it, the cards on it, and the facts beside them.

import { h } from "../dom.js";
import { t } from "../language.js";
import { snug } from "../snug.js";
import { seatView } from "./seats.js";
import { zones } from "./zones.js";

// The table is about this much wider than deep, and between an oval (2) and a rectangle.
const TABLE_ASPECT = 1.55;
const SQUARENESS = 3;
const RIM_STEPS = 360;
const CROWD = 9;

export function felt(session) {
  const { seats } = session.table.board;
  const anchor = session.shared ? session.credentials[0].player_id : session.holder?.player_id;
  const first = seats.findIndex(({ player_id }) => player_id === anchor);
  // Clockwise from the viewer's left, so that the viewer comes last, at the near edge.
  const order = [...seats.slice(first + 1), ...seats.slice(0, first + 1)];
  const places = placesRoundRim(order.length);
  return h(
    "section.felt",
    {
      "aria-label": t("theTable"),
      class: [
        layoutFor(order.length),
        order.length >= CROWD && "crowded",
        session.decoration.cloth,
      ],
    },
    h(
      "ol.seats",
      { "aria-label": t("seats") },
      order.map((seat, index) =>
        h("li", { key: seat.player_id, vars: places[index] }, seatView(session, seat)),
      ),
    ),
    h("div.centre", h("div.centre-grid", facts(session), zones(session), owed(session))),
  );
}

/** Round the rim where there is room, in rows on a phone, and as small tiles in a squeeze. */
function layoutFor(seatCount) {
  const crowded = seatCount >= CROWD;
  const fits = (query) => matchMedia(query).matches;
  if (fits(`(min-width: 44rem) and (min-height: ${crowded ? 50 : 39}rem)`)) return "rim";
  return crowded || fits("(max-height: 39rem)") ? "tiles" : "rows";
}

function facts(session) {
  const items = [
    ...session.table.board.facts.map((fact) => h("li", snug(session.briefly(fact)))),
    ownTally(session),
  ];
  return items.some(Boolean) && h("ul.facts", { tabindex: 0 }, items);
}

/** On a phone the full tallies are below the fold. */
function ownTally({ table, words }) {
  const { tally = {} } = table.players.find(({ id }) => id === table.you) ?? {};
  const { score } = table.board.seats.find(({ player_id }) => player_id === table.you) ?? {};
  const amounts = Object.entries(tally)
    .map(([field, amount]) => [words.label(`tally.${field}`), amount])
    .concat([[t("score"), score]])
    .filter(([label, amount]) => label && amount)
    .map(([label, amount]) => [" ", h("span", `${label} `, h("b", amount))]);
  return amounts.length > 0 && h("li.own-tally", snug(t("yourTally"), amounts));
}

/** What is really owed, after caps and opt-outs. */
function owed(session) {
  const { forfeit, turn } = session.table;
  if (!forfeit || session.player(forfeit.player_id).left) return null;
  // A tally counts punches that were taken, and these are yet to be given.
  const parts = session.words
    .amounts(forfeit, { punches_taken: t("punches") })
    .map(({ label, amount }) => h("span", label, h("b", amount)));
  const name = session.shortNameOf(forfeit.player_id);
  return h("div.owed", { key: turn }, h("p", snug(t("owedTo", { name }))), parts);
}

/** Evenly spaced along the rim, as percentages. The last is at the bottom. */
function placesRoundRim(count) {
  return Array.from({ length: count }, (_, index) => {
    const distance = (RIM.at(-1).distance * (index + 1)) / count;
    const { x, y } = RIM.find((point) => point.distance >= distance) ?? RIM.at(-1);
    return { x: (50 + 50 * x).toFixed(1), y: (50 + 50 * y).toFixed(1) };
  });
}

const RIM = [{ x: 0, y: 1, distance: 0 }];
for (let step = 1; step <= RIM_STEPS; step++) {
  const angle = (2 * Math.PI * step) / RIM_STEPS;
  const [across, down] = [-Math.sin(angle), Math.cos(angle)];
  const radius =
    (Math.abs(across) ** SQUARENESS + Math.abs(down) ** SQUARENESS) ** (-1 / SQUARENESS);
  const [x, y, last] = [across * radius, down * radius, RIM.at(-1)];
  RIM.push({ x, y, distance: last.distance + Math.hypot((x - last.x) * TABLE_ASPECT, y - last.y) });
}
