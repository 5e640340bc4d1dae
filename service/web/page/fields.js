// Form controls, drawn from the catalogue's descriptions of options and settings.

import { h } from "./dom.js";
import { t } from "./language.js";

export function optionFields(options, values, onChange) {
  // Until there is a table, only a variation's description says what it does to the others.
  const varied = options.some(({ name, kind }) => kind === "choices" && values[name]?.length);
  return options.map((option) => {
    const value = option.name in values ? values[option.name] : option.default;
    const change = (next) => onChange(option.name, next);
    return CONTROLS[option.kind]?.(option, value, change, varied && !(option.name in values));
  });
}

/** Options of kind `choice`, with every choice in sight. */
export function segments(options, values, onChange) {
  return options.map(({ name, label, choices, default: unset }) => {
    const chosen = choices.find(({ value }) => value === (values[name] ?? unset));
    const radio = (choice) => {
      const onchange = () => onChange(name, choice.value);
      const props = { type: "radio", name, checked: choice === chosen, onchange };
      return h("label", { key: choice.value }, h("input", props), choice.label);
    };
    return h(
      "div.segments",
      { key: name, role: "radiogroup", "aria-label": label },
      h("b", label),
      h("div.row", choices.map(radio)),
      h("small", chosen?.description),
    );
  });
}

/** The options that differ from their defaults, each as `{ title, about }`. */
export function describeChanges(options, values) {
  return options
    .filter((option) => String(values[option.name]) !== String(option.default))
    .flatMap(({ name, label, description, kind, choices }) => {
      if (values[name] === true) return { title: label, about: description };
      return [values[name]].flat().map((value) => {
        const choice = choices.find((choice) => choice.value === value);
        const off = value === null || kind === "boolean";
        return {
          title: `${label}: ${choice?.label ?? (off ? t("off") : value)}`,
          about: choice?.description ?? (!off && description),
        };
      });
    });
}

export function toggle(label, description, checked, onChange) {
  const onchange = (event) => onChange(event.target.checked);
  return h(
    "label.option",
    { key: label },
    caption({ label, description }),
    h("input", { type: "checkbox", role: "switch", checked, onchange }),
  );
}

export function textField(label, props) {
  return h("label.field", h("span", label), h("input", { autocomplete: "off", ...props }));
}

/** A submit handler that gets the form's named values and the button that was used. */
export function submitting(handle) {
  return (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(event.target)), event.submitter);
  };
}

function caption({ label, description }, ...more) {
  return h("span.caption", h("b", label), description && h("small", description), more);
}

/** A browser can't point at a field that is folded away, and would refuse the form in silence. */
function unfold({ target }) {
  target.closest("details")?.setAttribute("open", "");
}

const CONTROLS = {
  boolean: (option, value, change) => toggle(option.label, option.description, value, change),

  integer: (option, value, change) =>
    h(
      "label.option",
      { key: option.name },
      caption(option, h("small.fault", t("range", { min: option.minimum, max: option.maximum }))),
      h("input", {
        type: "number",
        inputmode: "numeric",
        min: option.minimum,
        max: option.maximum,
        placeholder: option.nullable ? "–" : null,
        value: value ?? "",
        oninvalid: unfold,
        onchange: ({ target }) => {
          const unset = option.nullable ? null : option.default;
          if (target.validity.valid) change(target.value === "" ? unset : target.valueAsNumber);
        },
      }),
    ),

  choice: (option, value, change, leftToVariations) => {
    const index = leftToVariations ? -1 : option.choices.findIndex((c) => c.value === value);
    const unset = option.nullable ? null : undefined;
    const description = option.choices[index]?.description ?? option.description;
    return h(
      "label.option",
      { key: option.name },
      caption({ ...option, description }),
      h(
        "select",
        {
          value: String(index),
          onchange: ({ target }) => change(option.choices[target.value]?.value ?? unset),
        },
        (leftToVariations || option.nullable) &&
          h("option", { key: "unset", value: -1 }, leftToVariations ? t("byVariation") : t("off")),
        option.choices.map((choice, index) => h("option", { value: index }, choice.label)),
      ),
    );
  },

  choices: (option, values, change) =>
    h(
      "div.option.stacked",
      { key: option.name, role: "group", "aria-label": option.label },
      caption(option),
      option.choices.map(({ value, label, description }) =>
        toggle(label, description, values.includes(value), (on) =>
          change(on ? [...values, value] : values.filter((other) => other !== value)),
        ),
      ),
    ),
};
