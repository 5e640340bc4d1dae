/** A call as a command for a POSIX shell. */
export function curlFor({ method, url, headers, body }) {
  const streams = new URL(url).pathname.endsWith("/stream");
  return [
    `curl ${streams ? "-N " : ""}${method === "GET" ? "" : `-X ${method} `}${quoted(url)}`,
    ...Object.entries(headers).map(([name, value]) => `-H ${quoted(`${name}: ${value}`)}`),
    ...(body ? [`--data-raw ${quoted(body)}`] : []),
  ].join(" \\\n  ");
}

function quoted(text) {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
