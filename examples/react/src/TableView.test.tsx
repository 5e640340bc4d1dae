// @vitest-environment happy-dom

import { cleanup, fireEvent, render, screen, within } from "@testing-library/react";
import type { Table } from "lastcall-client";
import { douchebag, president } from "lastcall-client/fixtures";
import { afterEach, expect, test, vi } from "vitest";
import { TableView } from "./TableView";

afterEach(cleanup);

const cardsOf = (table: Table) => table.board?.zones.flatMap((zone) => zone.cards) ?? [];
const hand = () => screen.getAllByTitle<HTMLButtonElement>("Your hand");
const button = (name: string) => screen.queryByRole("button", { name });

function draw(table: Table) {
  const act = vi.fn();
  const { rerender } = render(<TableView table={table} act={act} />);
  return { act, redraw: (next: Table) => rerender(<TableView table={next} act={act} />) };
}

test.each([...Object.entries(president), ...Object.entries(douchebag)])(
  "%s shows its prompt, and each card once",
  (_, table) => {
    draw(table);
    expect(screen.getByText(table.guide?.prompt ?? "")).toBeTruthy();
    expect(document.querySelectorAll(".card:not(.back)")).toHaveLength(cardsOf(table).length);
  },
);

test("a selected card is played, once the player confirms it", () => {
  const { act } = draw(president.lead);
  expect(button("Play")).toBeNull();
  fireEvent.click(hand()[0]);
  fireEvent.click(screen.getByText("Play"));
  const cards = president.lead.state?.hand.slice(0, 1);
  expect(act).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ type: "play", cards }));
});

test("the selection is dropped when the turn moves on", () => {
  const { redraw } = draw(president.lead);
  fireEvent.click(hand()[0]);
  redraw({ ...president.lead, turn: president.lead.turn + 1 });
  expect(screen.queryAllByRole("button", { pressed: true })).toEqual([]);
});

test("a player with nothing to play can only pass", () => {
  const { act } = draw(president.must_pass);
  expect(hand().filter((card) => !card.disabled)).toEqual([]);
  fireEvent.click(within(screen.getByRole("navigation")).getByRole("button"));
  expect(act).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ type: "pass" }));
});

test("a card keeps its element from the hand to the pile, which is what animates it", () => {
  const { redraw } = draw(president.lead);
  const [element] = hand();
  const played = structuredClone(president.lead);
  const [own, top] = ["hand", "row"].map((layout) =>
    played.board?.zones.find((zone) => zone.layout === layout),
  );
  top?.cards.push(...(own?.cards.splice(0, 1) ?? []));
  redraw(played);
  expect([...document.querySelectorAll(".in-row")]).toContain(element);
});

test("a finished game lists everyone, and marks the viewer", () => {
  draw(president.game_over);
  const result = within(screen.getByRole("list", { name: "Result" }));
  expect(result.getAllByRole("listitem")).toHaveLength(president.game_over.players.length);
  expect(result.getByRole("listitem", { current: true }).textContent).toMatch(/^Ann/);
});
