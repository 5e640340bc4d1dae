// @vitest-environment happy-dom
// Run by test_package.py, against a real server.

import { cleanup, configure, render, screen, waitFor } from "@testing-library/react";
import { LastCall, type Seat, type Update } from "lastcall-client";
import { useTable } from "lastcall-client/react";
import { Activity, StrictMode } from "react";
import { afterEach, expect, test } from "vitest";

const SERVER = import.meta.env.VITE_LASTCALL_URL;

configure({ asyncUtilTimeout: 20_000 });
afterEach(cleanup);

function Feed(props: { seat: Seat; after?: number; onUpdate?: (update: Update) => void }) {
  const { table, events, status } = useTable(props.seat, props);
  return (
    <>
      <output>{`${status} ${table?.you} ${table?.guide ? "with" : "without"} a guide`}</output>
      {events.map((event) => (
        <li key={event.seq}>{event.text}</li>
      ))}
    </>
  );
}

const lines = () => screen.queryAllByRole("listitem").map((line) => line.textContent);

async function annAndBob() {
  return (await new LastCall(SERVER).create({ game: "douchebag", players: ["Ann", "Bob"] })).seats;
}

test("the latest onUpdate gets each table with its own events, over one stream", async () => {
  const [ann] = await annAndBob();
  const urls: string[] = [];
  const heard: string[] = [];
  const feed = (listener: string) => {
    const api = new LastCall(SERVER, { onCall: ({ url }) => urls.push(url) });
    const onUpdate = ({ table, events }: Update) =>
      heard.push(`${listener} ${table.seq} ${events.map(({ seq }) => seq)}`);
    return <Feed seat={api.seat(ann.tableId, ann.token)} after={0} onUpdate={onUpdate} />;
  };
  const { rerender } = render(feed("first"));
  await waitFor(() => expect(heard).toEqual(["first 2 1,2"]));
  rerender(feed("second"));
  await ann.act({ type: "lock" });
  await waitFor(() => expect(heard).toEqual(["first 2 1,2", "second 3 3"]));
  expect(urls).toHaveLength(1);
});

test("a new client is followed, and the feed changes language with no event told twice", async () => {
  const [ann] = await annAndBob();
  const heard: number[] = [];
  const onUpdate = ({ events }: Update) => heard.push(...events.map(({ seq }) => seq));
  const feed = (api: LastCall) => (
    <Feed seat={api.seat(ann.tableId, ann.token)} after={0} onUpdate={onUpdate} />
  );
  const { rerender } = render(feed(new LastCall(SERVER)));
  await screen.findByText("Ann joins the table.");
  const api = new LastCall(SERVER, { locale: "es", guide: true });
  const told = async () => (await api.seat(ann.tableId).events()).events.map(({ text }) => text);

  rerender(feed(api));
  expect(lines()).toHaveLength(2);
  await screen.findByText("live p1 with a guide");
  const spanish = await told();
  await waitFor(() => expect(lines()).toEqual(spanish));

  api.locale = "de";
  const german = await told();
  await waitFor(() => expect(lines()).toEqual(german));
  expect(german).not.toEqual(spanish);
  expect(heard).toEqual([1, 2]);
});

test("inside Activity it keeps its events, and catches up on those that it missed", async () => {
  const [ann] = await annAndBob();
  const feed = (mode: "visible" | "hidden") => (
    <Activity mode={mode}>
      <Feed seat={ann} />
    </Activity>
  );
  const { rerender } = render(feed("visible"), { wrapper: StrictMode });
  await screen.findByText(/^live/);
  const [locked] = (await ann.act({ type: "lock" })).events;
  await screen.findByText(locked.text);
  rerender(feed("hidden"));
  const [unlocked] = (await ann.act({ type: "unlock" })).events;
  rerender(feed("visible"));
  expect(lines()).toEqual([locked.text]);
  await waitFor(() => expect(lines()).toEqual([locked.text, unlocked.text]));
});

test("another seat never shows the last one's table", async () => {
  const [ann, bob] = await annAndBob();
  const { rerender } = render(<Feed seat={ann} after={0} />);
  await screen.findByText(/^live p1/);
  rerender(<Feed seat={bob} after={0} />);
  expect(screen.getByRole("status").textContent).toMatch(/^connecting undefined/);
  expect(lines()).toEqual([]);
  await screen.findByText(/^live p2/);
});

test("words that the table takes back go from its events", async () => {
  const { seats } = await new LastCall(SERVER).create({
    game: "douchebag",
    players: ["Ann", "Bob"],
    settings: { chat: true },
  });
  const [ann, bob] = seats;
  const [{ seq }] = (await bob.act({ type: "say", text: "rude" })).events;
  render(<Feed seat={bob} after={0} />);
  await screen.findByText("Bob says: “rude”");
  await ann.act({ type: "remove_message", seq });
  await screen.findByText(/^A message from Bob/);
  expect(lines().join()).not.toContain("rude");
});
