// A client for Last Call, with no dependencies, for browsers and Node 20 or later.
// Its types come from `openapi-typescript openapi.yaml -o api.d.ts`, kept beside this file.

/** @typedef {import("./api.js").components["schemas"]} Schemas */
/** @typedef {Schemas["Table"]["legal_actions"][number]} LegalAction */
/**
 * A listed action, or one written by hand, which may leave out `turn`.
 * @template [Listed=LegalAction]
 * @typedef {Listed extends unknown ? Omit<Listed, "turn"> & { turn?: number } : never} Action
 */
/**
 * One try of one request. `status` is 0 when no reply came.
 * @typedef {{ method: string, url: string, headers: Record<string, string>, body?: string,
 *   status: number, milliseconds: number }} Call
 */
/**
 * @typedef {object} WatchOptions
 * @property {string | number} [after] A cursor or a `seq`. Without one, events start from now.
 * @property {(status: "live" | "reconnecting") => void} [onStatus]
 * @property {(problem: Problem) => void} [onEnd] The seat or the table is gone for good.
 * @property {number} [silenceMs] How long a stream may say nothing before it is reopened.
 */

const PASSING_STATUSES = [0, 408, 429, 502, 503, 504];
const TRY_TIMEOUT_MS = 10_000;
// Keep-alives come every 15 seconds, so two have been missed.
const SILENCE_MS = 35_000;

/** A refusal, or `unreachable` when nothing came from the service itself. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {Partial<Schemas["Problem"]>} body
   * @param {number} [retryAfterMs]
   */
  constructor(status, body, retryAfterMs = 0) {
    super(body.detail ?? "The server can't be reached.");
    this.name = "Problem";
    this.status = status;
    /** @type {Schemas["ErrorCode"] | "unreachable"} */
    this.code = body.code ?? "unreachable";
    this.field = body.field;
    this.retryAfterMs = retryAfterMs;
  }
}

export class LastCall {
  #skewMs = 0;

  /**
   * @param {string} baseUrl
   * @param {{ patienceMs?: number, onCall?: (call: Call) => void }} [options]
   *   `patienceMs` is how long a request is retried.
   */
  constructor(baseUrl, { patienceMs = 30_000, onCall } = {}) {
    this.baseUrl = baseUrl.replace(/\/+$/, "");
    this.patienceMs = patienceMs;
    this.onCall = onCall;
  }

  /**
   * @param {Pick<Schemas["TableSettingsInput"], "wording" | "forfeits">} [settings]
   * @returns {Promise<Schemas["Catalogue"]>}
   */
  games({ wording, forfeits } = {}) {
    return this.request(`/v1/games${query({ wording, forfeits })}`);
  }

  /** @param {Schemas["NewTable"]} body */
  create(body) {
    return this.#admit("/v1/tables", body);
  }

  /** @param {string} code @param {string} name */
  join(code, name) {
    return this.#admit("/v1/join", { code, name });
  }

  /** @param {string} code @param {string} recoveryCode */
  recover(code, recoveryCode) {
    return this.#admit("/v1/recover", { code, recovery_code: recoveryCode });
  }

  /** @param {string} code @returns {Promise<Schemas["Invite"]>} */
  invite(code) {
    return this.request(`/v1/invites/${encodeURIComponent(code)}`);
  }

  /**
   * A seat from a saved token. With no token, a spectator.
   * @param {string} tableId @param {string} [token]
   */
  seat(tableId, token) {
    return new Seat(this, tableId, token);
  }

  /** The server's time in milliseconds, to hold against `deadline`. */
  now() {
    return Date.now() + this.#skewMs;
  }

  /**
   * A GET, or with a body a POST. Every try has the same idempotency key, so it applies once.
   * @template Reply
   * @param {string} path
   * @param {{ token?: string, body?: object }} [options]
   * @returns {Promise<Reply>}
   */
  async request(path, { token, body } = {}) {
    const key = body && randomKey();
    const giveUpAt = Date.now() + this.patienceMs;
    for (let failures = 0; ; failures++) {
      const attempt = new AbortController();
      const timer = setTimeout(() => attempt.abort(), TRY_TIMEOUT_MS);
      let problem;
      try {
        return await (await this.send(path, { token, body, key, signal: attempt.signal })).json();
      } catch (error) {
        problem = asProblem(error);
      } finally {
        clearTimeout(timer);
      }
      const delay = backoff(failures, problem);
      if (!PASSING_STATUSES.includes(problem.status) || Date.now() + delay > giveUpAt) {
        throw problem;
      }
      await pause(delay);
    }
  }

  /**
   * One try, which gives a successful response with its body unread.
   * @param {string} path
   * @param {{ token?: string, body?: object, key?: string, signal: AbortSignal }} options
   */
  async send(path, { token, body, key, signal }) {
    /** @type {Record<string, string>} */
    const headers = {};
    if (token) headers["Authorization"] = `Bearer ${token}`;
    if (body) headers["Content-Type"] = "application/json";
    if (key) headers["Idempotency-Key"] = key;
    const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
    const [url, sentAt] = [this.baseUrl + path, Date.now()];
    // Uncached, or a browser makes a second tab's stream wait for the first one's to end.
    const response = await fetch(url, { ...request, signal, cache: "no-store" }).catch(() => null);
    const status = response?.status ?? 0;
    this.onCall?.({ ...request, url, status, milliseconds: Date.now() - sentAt });
    if (!response) throw new Problem(0, {});
    // Date is cut to whole seconds, so a clock that agrees within that is left alone.
    const skewMs = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
    if (!Number.isNaN(skewMs)) this.#skewMs = Math.abs(skewMs) > 1500 ? skewMs : 0;
    if (response.ok) return response;
    const retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
    throw new Problem(status, (await response.json().catch(() => null)) ?? {}, retryAfterMs);
  }

  /** @param {string} path @param {object} body */
  async #admit(path, body) {
    /** @type {Schemas["Admission"]} */
    const admission = await this.request(path, { body });
    const seats = admission.credentials.map(({ token }) => this.seat(admission.table.id, token));
    return { ...admission, seats };
  }
}

/** One viewer of one table. Save `tableId` and `token` to come back after a reload. */
export class Seat {
  #api;
  #path;

  /** @param {LastCall} api @param {string} tableId @param {string} [token] */
  constructor(api, tableId, token) {
    this.#api = api;
    this.#path = `/v1/tables/${encodeURIComponent(tableId)}`;
    this.tableId = tableId;
    this.token = token;
  }

  /** @returns {Promise<Schemas["Table"]>} */
  table() {
    return this.#api.request(this.#path, { token: this.token });
  }

  /** @param {Action} action @returns {Promise<Schemas["Update"]>} */
  async act({ type, ...body }) {
    try {
      return await this.#api.request(`${this.#path}/actions/${type}`, { token: this.token, body });
    } catch (error) {
      // An earlier try worked, and only its reply is lost.
      if (asProblem(error).code !== "already_applied") throw error;
      return { table: await this.table(), events: [] };
    }
  }

  /**
   * Calls back with the table at once and on every change, and with each event once, in order.
   * @param {(update: Schemas["Update"]) => void} onUpdate
   * @param {WatchOptions} [options]
   * @returns {() => void} Stops watching.
   */
  watch(onUpdate, { after, onStatus, onEnd, silenceMs = SILENCE_MS } = {}) {
    let [stopped, failures, attempt] = [false, 0, new AbortController()];
    // A phone drops the stream of a sleeping tab without an error.
    const reopen = () => globalThis.document?.hidden || attempt.abort();
    const listeners = new AbortController();
    globalThis.document?.addEventListener("visibilitychange", reopen, { signal: listeners.signal });
    globalThis.addEventListener?.("online", reopen, { signal: listeners.signal });
    const stop = () => {
      stopped = true;
      listeners.abort();
      attempt.abort();
    };
    // Called apart from the loop, so that a callback's bug is reported and not taken for an outage.
    const notify = (/** @type {() => void} */ call) => queueMicrotask(() => stopped || call());

    const readStream = async () => {
      let live = false;
      const path = `${this.#path}/stream${query({ after })}`;
      const open = () => this.#api.send(path, { token: this.token, signal: attempt.signal });
      for await (const { id, data } of messages(open, silenceMs, attempt)) {
        /** @type {Schemas["Update"]} */
        const update = JSON.parse(data);
        if (!live) notify(() => onStatus?.("live"));
        [after, failures, live] = [id, 0, true];
        notify(() => onUpdate(update));
      }
    };

    (async () => {
      while (!stopped) {
        const problem = await readStream().then(() => new Problem(0, {}), asProblem);
        if (stopped) return;
        if (problem.status < 500 && !PASSING_STATUSES.includes(problem.status)) {
          stop();
          if (!onEnd) throw problem;
          return onEnd(problem);
        }
        notify(() => onStatus?.("reconnecting"));
        attempt = new AbortController();
        await pause(backoff(failures++, problem), attempt.signal);
        attempt = new AbortController();
      }
    })();
    return stop;
  }
}

/**
 * Reads Server-Sent Events by fetch, because EventSource hides statuses and keep-alives.
 * @param {() => Promise<Response>} open
 * @param {number} silenceMs
 * @param {AbortController} attempt
 */
async function* messages(open, silenceMs, attempt) {
  let watchdog = setTimeout(() => attempt.abort(), silenceMs);
  try {
    const reader = (await open()).body?.getReader();
    const decoder = new TextDecoder();
    let unread = "";
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => attempt.abort(), silenceMs);
      const blocks = (unread + decoder.decode(chunk, { stream: true })).split("\n\n");
      unread = blocks.pop() ?? "";
      for (const block of blocks) {
        const lines = block.split("\n");
        const [id, data] = ["id: ", "data: "].map((name) =>
          lines.find((line) => line.startsWith(name))?.slice(name.length),
        );
        if (data) yield { id, data };
      }
    }
  } finally {
    clearTimeout(watchdog);
    attempt.abort();
  }
}

/** @param {unknown} error */
function asProblem(error) {
  return error instanceof Problem ? error : new Problem(0, {});
}

/**
 * Jittered, so that a restart doesn't bring every phone back in the same instant.
 * @param {number} failures @param {Problem} problem
 */
function backoff(failures, problem) {
  return problem.retryAfterMs + Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2);
}

/** @param {number} milliseconds @param {AbortSignal} [cutShort] */
function pause(milliseconds, cutShort) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    cutShort?.addEventListener("abort", () => resolve(clearTimeout(timer)));
  });
}

// crypto.randomUUID is missing on plain HTTP.
function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Record<string, string | number | null | undefined>} values */
function query(values) {
  const given = Object.entries(values).filter(([, value]) => value != null);
  const pairs = given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return pairs.length ? `?${pairs.join("&")}` : "";
}
