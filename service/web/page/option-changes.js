// What else must change when a player changes one option of a game.

/** The options that the chosen preset sets. */
export function presetOf(game, { preset }) {
  return game.presets.find(({ name }) => name === preset)?.options ?? {};
}

/** A new preset keeps the rules that the player changed, and a rule brings along what it needs. */
export function optionChanges(game, options, name, value) {
  const defaults = Object.fromEntries(game.options.map((each) => [each.name, each.default]));
  const base = (chosen) => ({ ...defaults, ...presetOf(game, chosen) });
  const now = name === "preset" ? base({ preset: value }) : { ...base(options), ...options };
  const changes = {};
  const set = (name, value) => {
    now[name] = changes[name] = value;
    for (const { option, value: when, other, needed } of game.option_needs) {
      if (now[option] !== when || now[other] === needed) continue;
      if (option === name) set(other, needed);
      else if (other === name) set(option, defaults[option]);
    }
  };
  if (name === "preset") {
    const usual = base(options);
    for (const [own, chosen] of Object.entries(options)) {
      if (String(chosen) !== String(usual[own])) set(own, chosen);
    }
  }
  set(name, value);
  return changes;
}
