// The first screen: start a table, join one, or go back to one.

import { apiPanel, apiPanelButton } from "./api-panel.js";
import { api } from "./api.js";
import { card } from "./cards.js";
import { h } from "./dom.js";
import { optionFields, submitting, textField } from "./fields.js";
import { boardFor } from "./games/index.js";
import { prefer, preferences, savedTables, saveTable } from "./saved.js";
import { complain, openSheet, redraw, say } from "./screen.js";
import { listed, Words } from "./words.js";

const TONE_SETTINGS = ["wording", "forfeits"];
const LIVELY_TABLE = 4;
const SHOWN_TABLES = 3;
const CODE_FIELD = { required: true, maxlength: 16, autocapitalize: "characters", class: "code" };

/** Gives the view. With an `invitedTo` code it offers only joining: that table may be clean. */
export function home(invitedTo, go) {
  const { name = "", game, wording, forfeits } = preferences();
  const form = {
    name,
    game,
    others: "",
    options: {},
    settings: wording ? { wording, forfeits } : {},
  };
  const page = { form, invitedTo, go, catalogue: null, busy: false };
  if (!invitedTo) loadCatalogue(page);
  return () => [
    h(
      "main.home",
      { "aria-busy": page.busy },
      h(
        "header.hero",
        h(
          "div.fan",
          { "aria-hidden": true },
          ["10C", "JD", "QS", "KH", "AS"].map((code, place) => card(code, { vars: { place } })),
        ),
        h("h1.logo", "Last Call"),
        h("p", invitedTo ? "There's a seat for you." : "Party card games for every phone."),
      ),
      !invitedTo && h("button.quiet.to-join", { onclick: focusCode }, "Have a code? Join a table"),
      returnLinks(invitedTo),
      invitedTo ? joinForm(page) : [page.catalogue && startForm(page), joinForm(page)],
      h(
        "footer.row",
        invitedTo && h("a.button.quiet", { href: "/" }, "Start a table"),
        h("button.quiet", { onclick: () => openRecovery(page) }, "Recover a seat"),
        h("a.button.quiet", { href: "/docs" }, "API docs"),
        apiPanelButton(),
      ),
    ),
    apiPanel(),
  ];
}

function focusCode() {
  document.querySelector(".join .code").focus();
}

async function loadCatalogue(page) {
  const request = (page.latestRequest = api.games(page.form.settings));
  const catalogue = await request.catch(complain);
  if (catalogue && request === page.latestRequest) page.catalogue = catalogue;
  redraw();
}

async function enter(page, admit) {
  if (page.busy) return;
  page.busy = true;
  redraw();
  try {
    const { table, credentials } = await admit();
    saveTable({ id: table.id, code: table.code, credentials });
    prefer({ name: credentials[0].name, game: table.game });
    page.go(`/#table=${table.id}`);
  } catch (problem) {
    const words = page.catalogue && new Words(page.catalogue, page.form.game);
    complain({ message: words?.reword(problem) ?? problem.message });
  }
  page.busy = false;
}

function returnLinks(invitedTo) {
  const tables = savedTables().filter(({ code }) => !invitedTo || code === invitedTo.toUpperCase());
  return tables.slice(0, SHOWN_TABLES).map(({ id, code, credentials }) => {
    const names = listed(credentials.map(({ name }) => name));
    return h("a.button.return", { href: `/#table=${id}` }, `Back to ${code} as ${names}`);
  });
}

function nameField(form, props) {
  const oninput = ({ target }) => {
    form.name = target.value;
    redraw();
  };
  return textField("Your name", { maxlength: 40, value: form.name, oninput, ...props });
}

function startForm(page) {
  const { form, catalogue } = page;
  const { game } = new Words(catalogue, form.game);
  const setOption = (name, value) => {
    form.options[name] = value;
    redraw();
  };
  const setSetting = (name, value) => {
    form.settings[name] = value;
    if (TONE_SETTINGS.includes(name)) loadCatalogue(page);
  };
  const settings = (tone) =>
    catalogue.settings.filter(({ name }) => TONE_SETTINGS.includes(name) === tone);
  const start = (_, button) => enter(page, () => create(form, game, button?.name === "bots"));
  return h(
    "form.panel.start",
    { "aria-label": "Start a table", onsubmit: submitting(start) },
    h("h2", "Start a table"),
    h(
      "div.game-picker",
      { role: "radiogroup", "aria-label": "Game" },
      catalogue.games.map((offered) => gameTile(form, offered, offered === game)),
    ),
    nameField(form, { placeholder: "Player" }),
    h(
      "div.row.wide",
      h("button.primary", { name: "bots" }, "Play now with bots"),
      h("button", "Invite friends"),
    ),
    h("div.tone", optionFields(settings(true), form.settings, setSetting)),
    h(
      "details",
      h("summary", "Options"),
      optionFields(game.options, form.options, setOption),
      optionFields(settings(false), form.settings, setSetting),
    ),
    h(
      "details",
      h("summary", "Share this phone"),
      h(
        "label.field",
        h("span", "Who else plays on it? One name a line"),
        h("textarea", { rows: 3, oninput: ({ target }) => (form.others = target.value) }),
      ),
    ),
  );
}

function gameTile(form, game, checked) {
  const onchange = () => {
    Object.assign(form, { game: game.name, options: {} });
    redraw();
  };
  return h(
    "label.game-tile",
    { key: game.name },
    h("input", { type: "radio", name: "game", checked, onchange }),
    h("span.emblem", { "aria-hidden": true }, boardFor(game.name).emblem()),
    h("b", game.label),
    h("small", game.description),
    h("small.players", `${game.min_players} to ${game.max_players} players`),
  );
}

async function create({ name, others, options, settings }, game, withBots) {
  const players = [name.trim() || "Player", ...others.split("\n").filter((line) => line.trim())];
  const lacking = Math.max(game.min_players, LIVELY_TABLE) - players.length;
  const bots = withBots ? Math.max(0, lacking) : 0;
  const admission = await api.create({ game: game.name, players, bots, options, settings });
  // If the deal fails, the lobby is still there to deal from.
  if (withBots) await admission.seats[0].act({ type: "deal" }).catch(complain);
  return admission;
}

function joinForm(page) {
  const { form, invitedTo } = page;
  form.code ??= invitedTo ?? "";
  const join = () => enter(page, () => api.join(form.code, form.name));
  const oninput = ({ target }) => (form.code = target.value);
  return h(
    "form.panel.join",
    { "aria-label": "Join a table", onsubmit: submitting(join) },
    h("h2", "Join a table"),
    textField("Table code", { ...CODE_FIELD, value: form.code, oninput }),
    nameField(form, { required: true, mounted: (input) => invitedTo && input.focus() }),
    h("button", { class: invitedTo && "primary" }, "Join"),
  );
}

function openRecovery(page) {
  const recover = ({ code, recovery }) => enter(page, () => recoverWhenOpen(code, recovery));
  openSheet("Recover a seat", () =>
    h(
      "form.stack",
      { onsubmit: submitting(recover) },
      h("p.hint", "Lost your phone? The host can make a recovery code from the table's menu."),
      textField("Table code", { ...CODE_FIELD, name: "code" }),
      textField("Recovery code", { ...CODE_FIELD, name: "recovery" }),
      h("button.primary", "Take my seat"),
    ),
  );
}

async function recoverWhenOpen(code, recoveryCode) {
  try {
    return await api.recover(code, recoveryCode);
  } catch (problem) {
    if (problem.code !== "recovery_pending") throw problem;
    for (let seconds = Math.max(1, problem.retryAfterMs / 1000); seconds > 0; seconds--) {
      say(`The seat's holder can still say no. Trying again in ${seconds} s.`);
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
    say(null);
    return recoverWhenOpen(code, recoveryCode);
  }
}
