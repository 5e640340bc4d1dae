import type { Seat, User } from "lastcall-client";
import { useLeaderboard, useMyTables, useProfile, useQueues } from "lastcall-client/react";
import { useRefusal } from "./useRefusal";

export function Home({ me, onSeat }: { me: User; onSeat: (seat: Seat) => void }) {
  const [refusal, attempt] = useRefusal();
  const { data: profile, problem } = useProfile(me);
  const queues = useQueues(me.api).data?.queues ?? [];
  const games = useMyTables(me, { status: "playing" }).data?.tables ?? [];
  const sit = (seat: Promise<Seat>) => attempt(seat.then(onSeat));

  return (
    <>
      <h1>{profile?.user.name}</h1>
      <p role="alert">{refusal || problem?.message}</p>
      <div className="choices">
        {games.map((game) => (
          <button key={game.id} type="button" onClick={() => sit(me.seat(game.id))}>
            Back to your game <small>{game.waits_on_user && "It's your turn"}</small>
          </button>
        ))}
        {queues.map((queue) => (
          <button key={queue.name} type="button" onClick={() => sit(me.play(queue.name))}>
            Play {queue.label} <small>{queue.waiting} waiting</small>
          </button>
        ))}
      </div>
      {profile?.records
        .filter((record) => record.rating !== null)
        .map((record) => (
          <section key={record.queue}>
            <h2>{queues.find((queue) => queue.name === record.queue)?.label}</h2>
            <p>
              Your rating is {record.rating}, in place {record.place}.
            </p>
            <Leaderboard me={me} queue={record.queue} />
          </section>
        ))}
      <details>
        <summary>Use another device</summary>
        <label>
          Copy this key to it, and show it to nobody <input readOnly value={me.token} />
        </label>
      </details>
    </>
  );
}

function Leaderboard({ me, queue }: { me: User; queue: string }) {
  const entries = useLeaderboard(me, queue, { limit: 10 }).data?.entries ?? [];
  return (
    <ol>
      {entries.map((entry, row) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: other users' ids are never shown.
        <li key={row} value={entry.place} aria-current={entry.you}>
          {entry.name}: {entry.rating}
        </li>
      ))}
    </ol>
  );
}
