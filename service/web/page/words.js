// Every game word comes from the catalogue, in the table's own wording.

export class Words {
  constructor(catalogue, gameName) {
    this.catalogue = catalogue;
    this.game = catalogue.games.find(({ name }) => name === gameName) ?? catalogue.games[0];
  }

  /** Undefined for what doesn't apply at this table, and so isn't shown. */
  label(key) {
    return this.game.labels[key] ?? this.catalogue.labels[key];
  }

  /** A rank or a role, in the table's own `titles` if it has that option. */
  title(key, { options }) {
    return this.label(`${options.titles}.${key}`) ?? this.label(key);
  }

  /** A forfeit's parts, after caps and opt-outs, each as `{ label, amount }`. */
  amounts({ shots, sips, punches, points }, ownLabels = {}) {
    return Object.entries({ shots, sips, punches_taken: punches, points })
      .map(([field, amount]) => ({
        label: ownLabels[field] ?? this.label(`tally.${field}`),
        amount,
      }))
      .filter(({ label, amount }) => label && amount);
  }

  action(type) {
    const unlisted = { type, label: type.replaceAll("_", " "), scope: "game", text: "none" };
    return this.game.actions.find((action) => action.type === type) ?? unlisted;
  }

  /** The label of the option or setting at a path such as `settings.turn_seconds`. */
  fieldLabel(path) {
    const [group, name] = path.split(/[.[]/);
    const options = { options: this.game.options, settings: this.catalogue.settings }[group];
    return options?.find((option) => option.name === name)?.label;
  }
}
