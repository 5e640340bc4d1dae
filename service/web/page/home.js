// The first screen: play online, start a table, join one, or go back to one.

import { apiPanel, apiPanelButton } from "./api-panel.js";
import { api } from "./api.js";
import { decorationFor } from "./board/decorations.js";
import { card } from "./cards.js";
import { h } from "./dom.js";
import { submitting } from "./fields.js";
import { joinForm, nameField, openRecovery } from "./joining.js";
import { chooseLanguage, languageSwitch } from "./language-choice.js";
import { listed, t } from "./language.js";
import { onlinePanel } from "./online/panel.js";
import { addressOf, asUser } from "./online/user.js";
import { complain, isOutage } from "./problems.js";
import { prefer, preferences, savedTables, saveTable } from "./saved.js";
import { answerView, redraw, say } from "./screen.js";
import { setupFields } from "./setup.js";
import { Words } from "./words.js";

const TONE_SETTINGS = ["wording", "forfeits"];
const CLEAN = { wording: "clean", forfeits: "points" };
const LIVELY_TABLE = 4;
const SHOWN_TABLES = 3;
const RETRY_MS = 2000;

/** Gives the view. With `invitedTo`, even empty, it names no game: that table may be clean. */
export function home({ invitedTo, farewell, go }) {
  const { name = "", game, wording, forfeits } = preferences();
  const settings = wording ? { wording, forfeits } : {};
  const form = { name, game, code: invitedTo ?? "", others: "", options: {}, settings };
  const joinOnly = invitedTo !== null;
  const page = {
    form,
    invitedTo,
    joinOnly,
    go,
    catalogue: null,
    queues: [],
    busy: false,
    problem: null,
  };
  page.enter = (admit) => enter(page, async () => keep(await admit()));
  page.sit = (takeSeat) => enter(page, async () => addressOf(await takeSeat()));
  return () => {
    const tone = joinOnly ? CLEAN : toneOf(page);
    loadCatalogue(page, joinOnly ? CLEAN : settings);
    const closed = page.problem?.code === "tables_closed";
    return h(
      "main.home",
      { "aria-busy": page.busy },
      hero(joinOnly),
      farewell && h("p.farewell", { role: "alert" }, farewell),
      closed && h("p.farewell", page.problem.message),
      answerView(),
      h(
        "div.ways-in",
        !joinOnly && h("a.button.quiet.to-join", { href: "/?join" }, t("haveCode")),
        languageSwitch(),
      ),
      !joinOnly && !closed && page.queues.length > 0 && onlinePanel(page),
      returnLinks(invitedTo),
      !joinOnly && !closed && page.catalogue && startForm(page),
      joinForm(page),
      h(
        "footer.row",
        joinOnly && h("a.button.quiet", { href: "/" }, t("startTable")),
        h("button.quiet", { onclick: () => openRecovery(page) }, t("recoverSeat")),
        !joinOnly && h("a.button.quiet", { href: "/docs" }, t("apiDocs")),
        apiPanelButton(tone),
      ),
      apiPanel(tone),
    );
  };
}

function hero(joinOnly) {
  const cards = ["10C", "JD", "QS", "KH", "AS"];
  return h(
    "header.hero",
    h(
      "div.fan",
      { "aria-hidden": true },
      cards.map((code, place) => card(code, { vars: { place } })),
    ),
    h("h1.logo", "Last Call"),
    h("p", joinOnly ? t("seatForYou") : t("tagline")),
  );
}

function toneOf({ catalogue, form }) {
  const defaults = catalogue?.settings.map((setting) => [setting.name, setting.default]) ?? [];
  return { ...Object.fromEntries(defaults), ...form.settings };
}

/** Asks only when the wording or the language has changed. */
async function loadCatalogue(page, { wording, forfeits }) {
  const wanted = `${wording} ${forfeits} ${api.locale}`;
  if (wanted === page.wanted) return;
  page.wanted = wanted;
  const requests = [api.games({ wording, forfeits }), page.joinOnly ? {} : api.queues()];
  const replies = await Promise.all(requests).catch((problem) => {
    complain(problem);
    // The next redraw asks again, if this screen is still on show.
    if (isOutage(problem)) setTimeout(() => ((page.wanted = null), redraw()), RETRY_MS);
  });
  if (!replies || wanted !== page.wanted) return;
  const [catalogue, { queues = [] }] = replies;
  if (!page.catalogue) say(null);
  page.queues = queues;
  page.catalogue = catalogue;
  // What was remembered from another table may not be allowed here.
  for (const { name, fixed } of catalogue.settings) {
    if (fixed && TONE_SETTINGS.includes(name)) delete page.form.settings[name];
  }
  chooseLanguage(catalogue.locales);
}

/** Saves an admission's seats, and gives their address. */
function keep({ table, credentials }) {
  saveTable({ id: table.id, code: table.code, credentials });
  prefer({ name: credentials[0].name, game: table.game });
  return `/#table=${table.id}`;
}

async function enter(page, findAddress) {
  if (page.busy) return;
  [page.busy, page.problem] = [true, null];
  redraw();
  try {
    page.go(await findAddress());
  } catch (problem) {
    page.problem = problem;
    const words = page.catalogue && new Words(page.catalogue, page.form.game);
    if (problem.code !== "tables_closed") complain(problem, words);
  }
  page.busy = false;
  redraw();
}

function returnLinks(invitedTo) {
  const tables = savedTables().filter(({ code }) => !invitedTo || code === invitedTo.toUpperCase());
  return tables.slice(0, SHOWN_TABLES).map(({ id, code, credentials }) => {
    const names = listed(credentials.map(({ name }) => name));
    return h(
      "a.button.return",
      { href: `/#table=${id}` },
      code ? t("backTo", { code, names }) : t("backAs", { names }),
    );
  });
}

function startForm(page) {
  const { form, catalogue } = page;
  const words = new Words(catalogue, form.game);
  const { game } = words;
  const change = (group, changes) => {
    // A preset starts afresh, as it does at a table.
    if ("preset" in changes) form.options = {};
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined) delete form[group][name];
      else form[group][name] = value;
    }
    redraw();
  };
  const { presets, rest } = setupFields(words, form, change, {
    inSight: TONE_SETTINGS,
    summary: t("options"),
  });
  const start = (_, button) => page.enter(() => create(form, game, button?.name === "bots"));
  // Enter would press the first button, and start a game that nobody asked for.
  const onkeydown = (event) =>
    event.key === "Enter" && event.target.matches("input, select") && event.preventDefault();
  return h(
    "form.panel.start",
    { "aria-label": t("startTable"), onsubmit: submitting(start), onkeydown },
    h("h2", t("startTable")),
    h(
      "div.game-picker",
      { role: "radiogroup", "aria-label": t("game") },
      catalogue.games.map((offered) => gameTile(form, offered, offered === game)),
    ),
    presets,
    nameField(form, { placeholder: t("player") }),
    h(
      "div.row.wide",
      h("button.primary", { name: "bots", class: page.busy && "sending" }, t("playNow")),
      h("button", { class: page.busy && "sending" }, t("inviteFriends")),
    ),
    rest,
    h(
      "details",
      h("summary", t("sharePhone")),
      h(
        "label.field",
        h("span", t("whoElse")),
        h("textarea", { rows: 3, oninput: ({ target }) => (form.others = target.value) }),
      ),
    ),
  );
}

function gameTile(form, game, checked) {
  // The catalogue's numbers of players hold for the default options, and a preset may change them.
  const preset = checked && game.presets.find(({ name }) => name === form.options.preset);
  const usual = !Object.keys(preset?.options ?? {}).length;
  const onchange = () => {
    Object.assign(form, { game: game.name, options: {} });
    redraw();
  };
  return h(
    "label.game-tile",
    { key: game.name },
    h("input", { type: "radio", name: "game", checked, onchange }),
    h("span.emblem", { "aria-hidden": true }, decorationFor(game.name).emblem()),
    h("b", game.label),
    h("small", game.description),
    h("small.presets", game.presets.map(({ label }) => label).join(" · ")),
    usual && h("small.players", t("playerRange", { min: game.min_players, max: game.max_players })),
  );
}

async function create({ name, others, options, settings }, game, withBots) {
  const players = [name.trim() || t("player"), ...others.split("\n").filter((line) => line.trim())];
  const lacking = Math.max(game.min_players, LIVELY_TABLE) - players.length;
  const bots = withBots ? Math.max(0, lacking) : 0;
  const body = { game: game.name, players, bots, options, settings };
  const admission = (await asUser((user) => user.create(body))) ?? (await api.create(body));
  // If the deal fails, the lobby is still there to deal from.
  if (withBots) await admission.seats[0].act({ type: "deal" }).catch(complain);
  return admission;
}
