// A card moves by its `id`: from where it last lay, or else from the seat of whoever laid it.

const FLIGHT = { duration: 380, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)", composite: "add" };

/** Calls `draw`, and then sends each card that has changed its zone on its way. */
export function movingCards(draw) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return draw();
  const cards = () => [...document.querySelectorAll(".card[data-id]")];
  const before = new Map(cards().map((card) => [card.dataset.id, { card, ...middleOf(card) }]));
  draw();
  for (const card of cards()) {
    const { id, from } = card.dataset;
    if (before.get(id)?.card === card) continue;
    const seat = from && document.querySelector(`[data-seat="${CSS.escape(from)}"]`);
    const start = before.get(id) ?? (seat && middleOf(seat));
    if (!start) continue;
    const end = middleOf(card);
    card.animate({ translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"] }, FLIGHT);
  }
}

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
