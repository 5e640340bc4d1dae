// Run by `make package`. Packs src/ and the server's own client, with types from the contract
// and fixtures from the practice scenes.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fixturesSource } from "./fixtures-source.js";

const [destination, lastcall] = process.argv.slice(2);
// Within this folder, so that the compiler finds React's types.
fs.mkdirSync("dist", { recursive: true });
const stage = fs.mkdtempSync("dist/stage-");
const run = (command, ...words) => execFileSync(command, words, { cwd: stage, stdio: "inherit" });

try {
  fs.cpSync("src", stage, { recursive: true });
  fs.cpSync("../service/web/client", stage, { recursive: true });
  fs.copyFileSync("README.md", `${stage}/README.md`);
  fs.copyFileSync("../LICENSE", `${stage}/LICENSE`);

  // Python's 1.1.0.dev0 is npm's 1.1.0-dev0.
  const [, python] = fs.readFileSync("../pyproject.toml", "utf8").match(/^version = "(.+)"/m);
  const version = python.replace(/\.?(?=[a-z])/, "-");
  const { scripts, devDependencies, ...manifest } = JSON.parse(fs.readFileSync("package.json"));
  fs.writeFileSync(`${stage}/package.json`, JSON.stringify({ ...manifest, version }, null, 2));

  // A type can't throw on something new, so these name today's values and catch misspelt ones.
  const contract = fs
    .readFileSync("../openapi.yaml", "utf8")
    .replaceAll(" x-extensible-enum:", " enum:")
    .replaceAll(/^.*#\/components\/schemas\/Unknown.*\n/gm, "");
  fs.writeFileSync(`${stage}/openapi.yaml`, contract);
  run("openapi-typescript", "openapi.yaml", "--output", "api.d.ts");
  fs.rmSync(`${stage}/openapi.yaml`);

  const scenes = execFileSync(lastcall, ["scenes"], { maxBuffer: 2 ** 26 });
  const { douchebag, president } = JSON.parse(scenes); // The contract has no plug-in's types.
  fs.writeFileSync(`${stage}/fixtures.js`, fixturesSource({ douchebag, president }));
  run(
    "tsc",
    ...["--strict", "--allowJs", "--checkJs", "--declaration", "--emitDeclarationOnly"],
    ...["--target", "es2022", "--module", "nodenext", "fixtures.js", "operator.js"],
    ...fs.readdirSync("src"),
  );
  fs.mkdirSync(destination, { recursive: true });
  run("npm", "pack", "--loglevel", "warn", "--pack-destination", destination);
} finally {
  fs.rmSync(stage, { recursive: true });
}
