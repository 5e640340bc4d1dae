// How the service is doing, and whether anything needs attention.

import { h } from "../page/dom.js";
import { operator } from "./access.js";
import { addressOf, count, listing, panel } from "./parts.js";

const WORRYING_MEMORY = 0.7;
const WORRYING_BACKLOG = 500;

export function overviewScreen() {
  let overview;
  return {
    everyMs: 5000,
    load: async () => {
      overview = await operator.overview();
    },
    view: () => [h("h1", "Overview"), attention(overview), figures(overview), queues(overview)],
  };
}

function attention({ open_reports, waiting_webhooks, failing_webhooks, redis_memory: memory }) {
  const share = memory?.max_bytes ? memory.used_bytes / memory.max_bytes : 0;
  const worries = [
    share >= WORRYING_MEMORY &&
      `Redis is ${Math.floor(share * 100)}% full. New tables are refused from 80%.`,
    failing_webhooks > 0 && `Your receiver is failing ${count(failing_webhooks, "webhook")}.`,
    waiting_webhooks >= WORRYING_BACKLOG && "Webhooks are piling up.",
    open_reports > 0 && h("a", { href: "#reports" }, `${count(open_reports, "report")} to read`),
  ].filter(Boolean);
  if (!worries.length) return h("p.all-well", "Nothing needs attention.");
  return h(
    "section.trouble",
    h("h2", "Needs attention"),
    h(
      "ul",
      worries.map((worry) => h("li", worry)),
    ),
  );
}

function figures(overview) {
  const { redis_memory: memory, idle_seconds } = overview;
  const megabytes = (bytes) => `${Math.ceil(bytes / 2 ** 20).toLocaleString("en")} MB`;
  const limit = memory?.max_bytes ? `of ${megabytes(memory.max_bytes)}` : "with no limit set";
  return h(
    "ul.figures",
    figure("Games in play", overview.games_in_play),
    figure("Idle games", overview.idle_games, `no turn in ${idle_seconds / 60} min`, "#tables"),
    figure("Open reports", overview.open_reports, null, "#reports"),
    figure("Waiting webhooks", overview.waiting_webhooks),
    memory
      ? figure("Redis's memory", megabytes(memory.used_bytes), limit)
      : figure("Redis's memory", "Unknown", "Redis forbids INFO"),
  );
}

function figure(label, value, note, href) {
  return h(
    "li.panel",
    href ? h("a", { href }, label) : h("span", label),
    h("b", value.toLocaleString("en")),
    note && h("small", note),
  );
}

function queues(overview) {
  const columns = {
    Queue: ({ name }) => name,
    "People waiting": ({ waiting }) => waiting,
    Ratings: ({ name, rated }) =>
      rated
        ? h("a", { href: addressOf("leaderboard", { queue: name }) }, "Leaderboard")
        : "Unrated",
  };
  return panel("Queues", listing(overview.queues, columns, "There are no queues."));
}
