// How a table is set up: the few choices that come first, and the options and settings behind them.

import { decorationFor } from "./board/decorations.js";
import { h } from "./dom.js";
import { describeChanges, optionFields, segments } from "./fields.js";
import { t } from "./language.js";
import { optionChanges, presetOf } from "./option-changes.js";

const FIRST = ["preset", "bot_level"];
const FOR_FORFEITS = ["forfeits", "max_shots_per_turn", "max_punches_per_turn"];

/**
 * `values` is a table, or a form with its `options` and `settings`. `change(group, changes)`
 * hears of each edit. The settings named in `inSight` aren't folded away under `summary`.
 */
export function setupFields(words, values, change, { inSight, summary }) {
  const groups = {
    options: [words.game.options, { ...presetOf(words.game, values.options), ...values.options }],
    settings: [settingsFor(words, values), values.settings],
  };
  const fields = (draw, wanted) =>
    Object.entries(groups).map(([group, [options, current]]) =>
      draw(
        options
          .filter(({ name }) => wanted(name))
          .flatMap((each) => asAllowed(each, group, values)),
        current,
        (name, value) =>
          change(
            group,
            group === "options"
              ? optionChanges(words.game, values.options, name, value)
              : { [name]: value },
          ),
      ),
    );
  const [presets, botLevel] = fields(segments, (name) => FIRST.includes(name));
  const rest = [
    botLevel,
    h(
      "div.in-sight",
      fields(optionFields, (name) => inSight.includes(name)),
    ),
    h(
      "details",
      h("summary", summary),
      fields(optionFields, (name) => ![...FIRST, ...inSight].includes(name)),
    ),
  ];
  return { presets, rest };
}

/** What the operator has fixed isn't offered, except that a cap can be lowered. */
function asAllowed(option, group, values) {
  if (!option.fixed && !values.fixed?.includes(`${group}.${option.name}`)) return option;
  const maximum = option.fixed ? option.default : values[group][option.name];
  const isCap = FOR_FORFEITS.includes(option.name) && Number.isInteger(maximum);
  return isCap ? { ...option, default: maximum, maximum, nullable: false } : [];
}

/** What a guest should know: the preset, and whatever differs from it. */
export function houseRules({ table, words }) {
  const preset = presetOf(words.game, table.options);
  const options = words.game.options.map((option) =>
    option.name in preset ? { ...option, default: preset[option.name] } : option,
  );
  const settings = settingsFor(words, table);
  const changes = [
    ...describeChanges(options, table.options),
    ...describeChanges(settings, table.settings),
  ];
  const items = changes.map(({ title, about }) => h("li", h("b", title), h("small", about)));
  return items.length > 0 && h("ul.house-rules", { "aria-label": t("optionsInForce") }, items);
}

function settingsFor(words, { has_forfeits = true }) {
  const pointless = [
    ...(has_forfeits ? [] : FOR_FORFEITS),
    decorationFor(words.game.name).pureChance && "bot_level",
  ];
  return words.catalogue.settings.filter(({ name }) => !pointless.includes(name));
}
