// Where things lie on the felt, in percent of its width and height.

import type { Schemas } from "lastcall-client";

type Zone = Schemas["BoardZone"];

const HAND_ROW = 7;

function at(left: number, top: number) {
  return { left: `${left}%`, top: `${top}%` };
}

/** The lower third of the felt is kept for the hand. */
function middleOf(zone: Zone) {
  return { left: 100 * zone.x, top: 4 + 56 * zone.y };
}

/** How far from the middle of its row a card lies. Cards overlap when the row is full. */
function offset(index: number, count: number, step: number, width: number) {
  return (index - (count - 1) / 2) * Math.min(step, width / count);
}

export function placeOfZone(zone: Zone) {
  const { left, top } = middleOf(zone);
  return at(left, top);
}

export function placeOfCard(zone: Zone, index: number) {
  const count = zone.cards.length;
  const { left, top } = middleOf(zone);
  switch (zone.layout) {
    case "hand": {
      const inFirstRow = count > HAND_ROW ? Math.ceil(count / 2) : count;
      return index < inFirstRow
        ? at(50 + offset(index, inFirstRow, 14, 94), 75)
        : at(50 + offset(index - inFirstRow, count - inFirstRow, 14, 94), 91);
    }
    case "row":
      return at(left + offset(index, count, 10, 56), top);
    case "scatter":
      return {
        ...at(left + 6 * Math.sin(index * 2.4), top + 3 * Math.cos(index * 2.4)),
        rotate: ((index * 47) % 90) - 45,
      };
    default:
      // Beside the zone's face-down cards, so that those can still be tapped.
      return at(left + (zone.count > count ? 11 : 0), top);
  }
}
