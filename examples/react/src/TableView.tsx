import { type Action, actionFor, type Pickable, type Table } from "lastcall-client";
import { useState } from "react";
import { Felt, type Tappable } from "./Felt";

/** Draws a table of any game. It needs no server, so tests and Storybook can give it a fixture. */
export function TableView({ table, act }: { table: Table; act: (action: Action) => void }) {
  const [selection, setSelection] = useState({ turn: table.turn, ids: [] as string[] });
  const { board, guide } = table;
  if (!board || !guide) throw new Error("Make the client with `guide: true` and `board: true`.");

  const ids = selection.turn === table.turn ? selection.ids : [];
  const picked: Pickable[] = [
    ...board.seats.filter((seat) => ids.includes(seat.player_id)),
    ...board.zones.filter((zone) => ids.includes(zone.id)),
    ...board.zones.flatMap((zone) => zone.cards).filter((card) => ids.includes(card.id)),
  ];
  const tappable: Tappable = (id, thing) => ({
    disabled: !thing.pick,
    "aria-pressed": ids.includes(id),
    onClick() {
      const toggled = ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
      setSelection({ turn: table.turn, ids: toggled });
    },
  });

  const chosen = actionFor(table, picked);
  const buttons = guide.buttons
    .filter(({ index }) => !board.moves.some((move) => move.index === index))
    .map(({ index, label }) => ({ action: table.legal_actions[index], label }));
  if (chosen) buttons.unshift({ action: chosen, label: guide.labels[chosen.type] });

  // Their way back is among the further buttons.
  const isAway = table.players.some(({ id, away }) => id === table.you && away);

  function drawButtons(areTurns: boolean) {
    return buttons
      .filter(({ action }) => "turn" in action === areTurns)
      .map(({ action, label }) => (
        <button key={label} type="button" onClick={() => act(action)}>
          {label}
        </button>
      ));
  }

  return (
    <>
      <div className="seats">
        {board.seats.map((seat) => (
          <button
            key={seat.player_id}
            type="button"
            className={seat.idle ? "idle" : ""}
            {...tappable(seat.player_id, seat)}
          >
            <b>{seat.name}</b>
            {[seat.role, seat.card_count, seat.note].filter((part) => part !== null).join(" · ")}
          </button>
        ))}
      </div>
      <p className="facts">{board.facts.join(" · ")}</p>
      <Felt zones={board.zones} tappable={tappable} />
      <p aria-live="polite">{guide.prompt}</p>
      <Standings table={table} />
      <nav>{drawButtons(true)}</nav>
      <details open={isAway}>
        <summary>More</summary>
        {drawButtons(false)}
      </details>
    </>
  );
}

function Standings({ table }: { table: Table }) {
  if (!table.result) return null;
  const players = [...table.players, ...table.former_players];
  return (
    <ol aria-label="Result">
      {table.result.standings.map(({ player_id, place, score }) => {
        const player = players.find(({ id }) => id === player_id);
        return (
          <li key={player_id} value={place} aria-current={player_id === table.you}>
            {player?.label ?? player?.name}: {score}
          </li>
        );
      })}
    </ol>
  );
}
