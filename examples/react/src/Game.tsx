import type { Action, Seat, Update } from "lastcall-client";
import { useTable } from "lastcall-client/react";
import { useState } from "react";
import { Clock } from "./Clock";
import { TableView } from "./TableView";
import { useRefusal } from "./useRefusal";

export function Game({ seat, onBack }: { seat: Seat; onBack: () => void }) {
  const [refusal, attempt] = useRefusal();
  const [news, setNews] = useState("");
  const { table, events, status, problem } = useTable(seat, { keptEvents: 20, onUpdate });
  const deadline = table?.deadline ?? table?.auto_deal_at;

  function onUpdate({ events }: Update) {
    const prominent = events.filter((event) => event.prominence !== "feed");
    if (prominent.length) setNews(prominent.map((event) => event.text).join(" "));
  }

  function act(action: Action) {
    const text = action.needs ? prompt("What do you want to say?") : undefined;
    if (text === null) return;
    const posted = seat.act(text === undefined ? action : { ...action, text });
    attempt(action.type === "leave" ? posted.then(onBack) : posted);
  }

  return (
    <>
      <header>
        <button type="button" onClick={onBack}>
          Home
        </button>
        <p key={news} className="news" role="status">
          {news}
        </p>
        {deadline && <Clock api={seat.api} deadline={deadline} />}
      </header>
      {table && !problem && <TableView table={table} act={act} />}
      <p role="alert">{problem?.message ?? (status === "live" ? refusal : "Connecting…")}</p>
      <div role="log">
        {[...events].reverse().map((event) => (
          <p key={event.seq}>{event.text}</p>
        ))}
      </div>
    </>
  );
}
