/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/**
 * By hand, because React Native has only part of URLSearchParams.
 * @param {string} path @param {Query} values
 */
export function withQuery(path, values) {
  const given = Object.entries(values).filter(([, value]) => value != null);
  const pairs = given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return pairs.length ? `${path}${path.includes("?") ? "&" : "?"}${pairs.join("&")}` : path;
}

/**
 * @param {string} path A route that returns a table.
 * @param {{ guide: boolean, board: boolean }} wanted
 */
export function withIncluded(path, { guide, board }) {
  const parts = [guide && "guide", board && "board"].filter(Boolean);
  return withQuery(path, { include: parts.join() || null });
}
