// One table on Last Call, with every seat on a stream. Any refusal ends the run.
const { randomUUID } = require("node:crypto");
const http = require("node:http");
const zlib = require("node:zlib");

// Idle connections are closed here before the server would close them.
const agent = new http.Agent({ keepAlive: true, timeout: 5000 });
const TABLE = { game: "president", players: [..."ABCDE"], options: { hand_size: 7 } };
if (process.env.CLOCK) TABLE.settings = { turn_seconds: 60 };

const ACCEPT = process.env.GZIP ? { "Accept-Encoding": "gzip" } : {};
const QUERY = process.env.QUERY ?? "";

let tables = 0;

// Behind a proxy, each table's phones share an address of their own.
function nextOrigin() {
  return process.env.PROXIED ? { "X-Forwarded-For": `198.51.100.${tables++ % 256}` } : {};
}

function post({ port, origin }, path, body, token) {
  const headers = { ...origin, ...ACCEPT, "Idempotency-Key": randomUUID() };
  if (token) headers.Authorization = `Bearer ${token}`;
  return new Promise((done) => {
    const options = { host: "127.0.0.1", port, path: `${path}?${QUERY}`, method: "POST", headers, agent };
    const request = http.request(options, (reply) => {
      const chunks = [];
      reply.on("data", (chunk) => chunks.push(chunk));
      reply.on("end", () => {
        if (reply.statusCode >= 300) throw new Error(`${path}: ${Buffer.concat(chunks)}`);
        done(chunks);
      });
    });
    request.end(JSON.stringify(body));
  });
}

function stream({ port, origin }, path, onMessage) {
  return new Promise((opened) => {
    const headers = { ...origin, ...ACCEPT };
    http.get({ host: "127.0.0.1", port, path: `${path}&${QUERY}`, headers, agent: false }, (reply) => {
      if (reply.statusCode !== 200) throw new Error(`a stream got ${reply.statusCode}`);
      const { socket } = reply;
      const packed = reply.headers["content-encoding"] === "gzip";
      const body = packed ? reply.pipe(zlib.createGunzip()) : reply;
      let [unread, counted] = ["", 0];
      body.setEncoding("utf8").on("data", (text) => {
        const messages = (unread + text).split("\n\n");
        unread = messages.pop();
        for (const message of messages) {
          if (!message.startsWith(":")) onMessage(message, socket.bytesRead - counted);
          counted = socket.bytesRead;
        }
        opened();
      });
      reply.on("end", () => {
        throw new Error("a stream ended");
      });
    });
  });
}

exports.createTable = async (port) => {
  const link = { port, origin: nextOrigin() };
  const { table, credentials } = JSON.parse(Buffer.concat(await post(link, "/v1/tables", TABLE)));
  const path = `/v1/tables/${table.id}`;
  await post(link, `${path}/actions/deal`, {}, credentials[0].token);

  return async function connect(onPush) {
    for (const [seat, { token, stream_token }] of credentials.entries()) {
      await stream(link, `${path}/stream?stream_token=${stream_token}`, (message, bytes) => {
        const { table } = JSON.parse(message.slice(message.indexOf("data: ") + 6));
        // The first legal action is the lowest play, or else the pass or the deal.
        const [action] = table.legal_actions;
        const send = () => post(link, `${path}/actions/${action.type}`, action, token);
        const move = table.waiting_on.includes(table.you) && { type: action.type, send };
        onPush({ seat, version: table.version, bytes, move, round: table.state.round });
      });
    }
  };
};
