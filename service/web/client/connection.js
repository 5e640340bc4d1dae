import { onlyProblem, overNetwork, Problem } from "./problem.js";
import { withQuery } from "./query.js";
import { backoff, isPassing, pause, TRY_TIMEOUT_MS } from "./retries.js";

/**
 * One try of one request. `status` is 0 when no reply came.
 * @typedef {{ method: string, url: string, headers: Record<string, string>, body?: string,
 *   status: number, milliseconds: number }} Call
 */
/**
 * @typedef {object} ClientOptions
 * @property {number} [patienceMs] How long a request is retried.
 * @property {(call: Call) => void} [onCall] Sees every try of every request.
 * @property {string} [locale] The language of sentences, such as `es`.
 * @property {boolean} [guide] Whether each table comes with its `guide`.
 * @property {boolean} [board] Whether each table comes with its `board`.
 * @property {(url: string, init: RequestInit) => Promise<Response>} [fetch] Replaces the global.
 * @property {(bytes: Uint8Array<ArrayBuffer>) => unknown} [getRandomValues] Fills `bytes` from a
 *   secure source. It is needed where there is no `crypto`, as in React Native.
 */

/** Requests to one server: their language, their retries and their keys. */
export class Connection {
  #skewMs = 0;
  #locale;
  #fetch;
  #getRandomValues;
  /**
   * What this client's watches share.
   * @type {{ open: Set<{ refresh(): void }>, pollUntil: number }}
   */
  watches = { open: new Set(), pollUntil: 0 };

  /** @param {string} baseUrl @param {ClientOptions} [options] */
  constructor(baseUrl, options = {}) {
    this.baseUrl = baseUrl.replace(/\/+$/, "");
    this.patienceMs = options.patienceMs ?? 30_000;
    this.onCall = options.onCall;
    this.guide = options.guide ?? false;
    this.board = options.board ?? false;
    this.#locale = options.locale;
    this.#fetch = options.fetch ?? checkedFetch;
    this.#getRandomValues = options.getRandomValues;
    // React Native's own fetch gives a body only once it has ended.
    const streams = options.fetch || "body" in (globalThis.Response?.prototype ?? {});
    if (!streams || !globalThis.TextDecoder) this.watches.pollUntil = Infinity;
  }

  /** Setting it makes every watch call back with its table in the new language. */
  get locale() {
    return this.#locale;
  }

  set locale(locale) {
    if (locale === this.#locale) return;
    this.#locale = locale;
    for (const watch of this.watches.open) watch.refresh();
  }

  /** The server's time in milliseconds, to hold against `deadline`. */
  now() {
    return Date.now() + this.#skewMs;
  }

  /**
   * A GET, or with a body a POST. Every try has the same idempotency key, so it applies once.
   * @template Reply
   * @param {string} path
   * @param {{ token?: string, body?: object, method?: string }} [options]
   * @returns {Promise<Reply>}
   */
  async request(path, { token, body, method } = {}) {
    const key = body && this.#randomKey();
    const localPath = withQuery(path, { locale: this.locale });
    const giveUpAt = Date.now() + this.patienceMs;
    for (let failures = 0; ; failures++) {
      const attempt = new AbortController();
      const timer = setTimeout(() => attempt.abort(), TRY_TIMEOUT_MS);
      let problem;
      try {
        const { signal } = attempt;
        const response = await this.send(localPath, { token, body, method, key, signal });
        return await overNetwork(response.json());
      } catch (error) {
        problem = onlyProblem(error);
      } finally {
        clearTimeout(timer);
      }
      const delay = backoff(failures, problem);
      if (!isPassing(problem) || Date.now() + delay > giveUpAt) throw problem;
      await pause(delay);
    }
  }

  /**
   * One try, which gives a successful response with its body unread.
   * @param {string} path
   * @param {{ token?: string, body?: object, method?: string, key?: string,
   *   signal: AbortSignal }} options
   */
  async send(path, { token, body, method = body ? "POST" : "GET", key, signal }) {
    /** @type {Record<string, string>} */
    const headers = {};
    if (token) headers.Authorization = `Bearer ${token}`;
    if (body) headers["Content-Type"] = "application/json";
    if (key) headers["Idempotency-Key"] = key;
    const request = { method, headers, body: JSON.stringify(body) };
    /** @type {RequestInit} */
    const init = { ...request, signal };
    // A GET is uncached, or a browser makes a second tab's stream wait for the first one's to end.
    // A POST needs no such care, and with it Chromium would send a preflight before every move.
    if (method === "GET") init.cache = "no-store";
    const url = this.baseUrl + path;
    const sentAt = Date.now();
    // Not as a method, since a platform's fetch refuses any other `this`.
    const fetch = this.#fetch;
    const response = await overNetwork(fetch(url, init)).catch(onlyProblem);
    const { status } = response;
    this.onCall?.({ ...request, url, status, milliseconds: Date.now() - sentAt });
    if (response instanceof Problem) throw response;
    // Date is cut to whole seconds, so a clock that agrees within that is left alone.
    const skewMs = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
    if (!Number.isNaN(skewMs)) this.#skewMs = Math.abs(skewMs) > 1500 ? skewMs : 0;
    if (response.ok) return response;
    const retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
    throw new Problem(status, (await response.json().catch(() => null)) ?? {}, retryAfterMs);
  }

  // crypto.randomUUID is missing on plain HTTP. Math.random won't do: tokens derive from the key.
  #randomKey() {
    const bytes = new Uint8Array(16);
    const fill = this.#getRandomValues ?? globalThis.crypto?.getRandomValues?.bind(crypto);
    if (!fill) {
      throw new TypeError(
        "There is no crypto.getRandomValues here, and every POST needs a random key. " +
          "Pass one as an option: new LastCall(url, { getRandomValues }).",
      );
    }
    fill(bytes);
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
}

/**
 * fetch rejects a request that it can't make just as it rejects one that got no answer. `Request`
 * throws for the first kind only.
 * @param {string} url @param {RequestInit} init
 */
function checkedFetch(url, init) {
  new Request(url, init);
  return fetch(url, init);
}
