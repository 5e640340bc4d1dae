// Taking a seat at someone else's table: by its code, or by recovering a seat.

import { api } from "./api.js";
import { h } from "./dom.js";
import { submitting, textField } from "./fields.js";
import { t } from "./language.js";
import { asUser } from "./online/user.js";
import { savedTables } from "./saved.js";
import { openSheet, redraw, say } from "./screen.js";

const CODE_FIELD = { required: true, maxlength: 16, autocapitalize: "characters", class: "code" };

export function nameField(form, props) {
  const oninput = ({ target }) => {
    form.name = target.value;
    redraw();
  };
  return textField(t("yourName"), { maxlength: 40, value: form.name, oninput, ...props });
}

export function joinForm(page) {
  const { form, invitedTo, joinOnly } = page;
  const join = () => page.enter(() => takeSeat(form));
  const oninput = ({ target }) => (form.code = target.value);
  const focusIf = (wanted) => (input) => wanted && input.focus();
  return h(
    "form.panel.join",
    { "aria-label": t("joinTable"), onsubmit: submitting(join) },
    h("h2", t("joinTable")),
    textField(t("tableCode"), {
      ...CODE_FIELD,
      value: form.code,
      oninput,
      mounted: focusIf(joinOnly && !invitedTo),
    }),
    nameField(form, { required: true, mounted: focusIf(invitedTo) }),
    h("button", { class: [joinOnly && "primary", page.busy && "sending"] }, t("join")),
    page.problem?.code === "name_taken" &&
      h(
        "div.stack",
        { mounted: (help) => help.scrollIntoView({ block: "nearest" }) },
        h("p", { role: "status" }, t("nameTaken")),
        h("button", { type: "button", onclick: () => openRecovery(page) }, t("recoverMine")),
      ),
  );
}

/** The user's own seat is among their games. A second seat on this phone is someone else's. */
async function takeSeat({ code, name }) {
  const isSecond = savedTables().some((table) => table.code === code.trim().toUpperCase());
  const own = !isSecond && (await asUser((user) => user.join(code, name)));
  return own || api.join(code, name);
}

export function openRecovery(page) {
  let form;
  const recover = ({ code, recovery }) => recoverWhenOpen(page, form, code, recovery);
  openSheet(t("recoverSeat"), () =>
    h(
      "form.stack",
      { onsubmit: submitting(recover), mounted: (element) => (form = element) },
      h("p.hint", t("howToRecover")),
      h("p.hint", t("howToRecoverHost")),
      textField(t("tableCode"), { ...CODE_FIELD, name: "code", value: page.form.code }),
      textField(t("recoveryCode"), { ...CODE_FIELD, name: "recovery" }),
      h("button.primary", { class: page.busy && "sending" }, t("takeMySeat")),
    ),
  );
}

/** The wait ends with the sheet, or with another try. */
async function recoverWhenOpen(page, form, code, recoveryCode) {
  await page.enter(() => api.recover(code, recoveryCode));
  const { problem } = page;
  if (problem?.code !== "recovery_pending") return;
  for (let count = Math.max(1, problem.retryAfterMs / 1000); count > 0; count--) {
    if (!form.isConnected || page.problem !== problem) return;
    say(t("recoveryPending", { count }));
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
  if (form.isConnected && page.problem === problem) recoverWhenOpen(page, form, code, recoveryCode);
}
