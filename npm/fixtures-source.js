// The source of lastcall-client/fixtures, from what `lastcall scenes` prints. The compiler then
// checks the data against the contract's types.

const SCHEMAS = `/** @typedef {import("./api.js").components["schemas"]} Schemas */`;

export function fixturesSource(games) {
  const exports = Object.entries(games).flatMap(([game, scenes]) => [
    exported(game, scenes, "table", `Extract<Schemas["Table"], { game: "${game}" }>`),
    exported(`${game}Events`, scenes, "events", `Schemas["Event"][]`),
  ]);
  return `${[SCHEMAS, ...exports].join("\n\n")}\n`;
}

function exported(name, scenes, part, type) {
  const keys = Object.keys(scenes).map((scene) => `"${scene}"`);
  const lines = Object.entries(scenes).map(
    ([scene, seen]) => `  "${scene}": ${JSON.stringify(seen[part])},`,
  );
  return [
    `/** @type {Record<${keys.join(" | ")}, ${type}>} */`,
    `export const ${name} = {`,
    ...lines,
    "};",
  ].join("\n");
}
