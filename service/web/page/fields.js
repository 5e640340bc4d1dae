// Form controls, drawn from the catalogue's descriptions of options and settings.

import { h } from "./dom.js";

export function optionFields(options, values, onChange) {
  return options.map((option) => {
    const value = option.name in values ? values[option.name] : option.default;
    const change = (next) => onChange(option.name, next);
    return CONTROLS[option.kind]?.(option, value, change);
  });
}

/** The options that differ from their defaults, as short phrases. */
export function describeChanges(options, values) {
  return options
    .filter((option) => String(values[option.name]) !== String(option.default))
    .map(({ name, label, kind, choices }) => {
      const labelOf = (value) => choices.find((choice) => choice.value === value)?.label ?? value;
      if (kind === "boolean") return values[name] ? label : `${label}: off`;
      return `${label}: ${[values[name] ?? "none"].flat().map(labelOf).join(", ")}`;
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

function caption({ label, description }) {
  return h("span.caption", h("b", label), description && h("small", description));
}

const CONTROLS = {
  boolean: (option, value, change) => toggle(option.label, option.description, value, change),

  integer: (option, value, change) =>
    h(
      "label.option",
      { key: option.name },
      caption(option),
      h("input", {
        type: "number",
        inputmode: "numeric",
        min: option.minimum,
        max: option.maximum,
        placeholder: option.nullable ? "–" : null,
        value: value ?? "",
        onchange: ({ target }) => {
          const unset = option.nullable ? null : option.default;
          if (target.reportValidity()) change(target.value === "" ? unset : target.valueAsNumber);
        },
      }),
    ),

  choice: (option, value, change) =>
    h(
      "label.option",
      { key: option.name },
      caption(option),
      h(
        "select",
        {
          value: String(option.choices.findIndex((choice) => choice.value === value)),
          onchange: ({ target }) => change(option.choices[target.value].value),
        },
        option.choices.map((choice, index) => h("option", { value: index }, choice.label)),
      ),
    ),

  choices: (option, values, change) =>
    h(
      "div.option.stacked",
      { key: option.name, role: "group", "aria-label": option.label },
      caption(option),
      h(
        "div.row",
        option.choices.map(({ value, label }) => {
          const chosen = values.includes(value);
          const next = chosen ? values.filter((other) => other !== value) : [...values, value];
          const props = { type: "button", "aria-pressed": chosen, onclick: () => change(next) };
          return h("button.chip", props, label);
        }),
      ),
    ),
};
