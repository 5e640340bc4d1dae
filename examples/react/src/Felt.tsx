import type { Pickable, Schemas } from "lastcall-client";
import { AnimatePresence, motion, useIsPresent } from "motion/react";
import { placeOfCard, placeOfZone } from "./places";

type Zone = Schemas["BoardZone"];

/** The attributes that make a button select `thing`. */
export type Tappable = (
  id: string,
  thing: Pickable,
) => { disabled: boolean; "aria-pressed": boolean; onClick: () => void };

const SUITS: Record<string, string> = { C: "♣", D: "♦", H: "♥", S: "♠" };
const OUT_OF_SIGHT = { left: "50%", top: "0%", opacity: 0 };

/**
 * All cards are in one list, keyed by `id`. A card that is played keeps its element and gets a new
 * place, so Motion moves it there. No event is read.
 */
export function Felt({ zones, tappable }: { zones: Zone[]; tappable: Tappable }) {
  return (
    <div className="felt">
      {zones
        .filter((zone) => zone.count > zone.cards.length)
        .map((zone) => (
          <button
            key={zone.id}
            type="button"
            className="card back"
            style={placeOfZone(zone)}
            aria-label={`${zone.label}: ${zone.count}`}
            {...tappable(zone.id, zone)}
          >
            {zone.count - zone.cards.length}
          </button>
        ))}
      {zones
        .filter((zone) => zone.layout === "row")
        .map((zone) => (
          <span key={zone.id} className="caption" style={placeOfZone(zone)}>
            {zone.label}
          </span>
        ))}
      <AnimatePresence initial={false}>
        {zones.flatMap((zone) =>
          zone.cards.map((card, index) => (
            <Card key={card.id} zone={zone} index={index} tappable={tappable} />
          )),
        )}
      </AnimatePresence>
    </div>
  );
}

function Card({ zone, index, tappable }: { zone: Zone; index: number; tappable: Tappable }) {
  const card = zone.cards[index];
  const isFadingOut = !useIsPresent();
  return (
    <motion.button
      type="button"
      className={`card in-${zone.layout} ${/[DH]$/.test(card.card) ? "red" : ""}`}
      title={zone.label}
      inert={isFadingOut}
      initial={OUT_OF_SIGHT}
      animate={{ rotate: 0, opacity: 1, ...placeOfCard(zone, index) }}
      exit={{ opacity: 0 }}
      {...tappable(card.id, card)}
    >
      {card.card.replace(/[CDHS]$/, (suit) => SUITS[suit])}
    </motion.button>
  );
}
