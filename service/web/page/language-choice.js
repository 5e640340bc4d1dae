// Which language the page and the server speak, and the switch that changes it.

import { api } from "./api.js";
import { h } from "./dom.js";
import { OWN_LANGUAGES, speak, t } from "./language.js";
import { prefer, preferences } from "./saved.js";
import { redraw } from "./screen.js";

let offered = OWN_LANGUAGES;

/** Picks among the server's `locales`: the player's own choice, or else the browser's. */
export function chooseLanguage(locales = offered) {
  offered = locales.filter(isTag);
  const wishes = [preferences().locale, ...navigator.languages].filter(isTag);
  api.locale = wishes.map(closestOffered).find(Boolean) ?? "en";
  speak(api.locale);
  redraw();
}

function isTag(tag) {
  try {
    return !!new Intl.Locale(tag);
  } catch {
    return false;
  }
}

/** `fr` finds `fr-FR`, and `zh-TW` finds `zh-Hant`. Spain's Spanish is `es` before `es-MX`. */
function closestOffered(wish) {
  const inFull = (tag) => new Intl.Locale(tag).maximize();
  const { language, script, region } = inFull(wish);
  const readable = offered.filter(
    (tag) => inFull(tag).language === language && inFull(tag).script === script,
  );
  const tests = [
    (tag) => tag === wish,
    (tag) => inFull(tag).region === region,
    (tag) => !new Intl.Locale(tag).region,
  ];
  return tests.map((test) => readable.find(test)).find(Boolean) ?? readable[0];
}

export function languageSwitch() {
  const onchange = ({ target }) => {
    prefer({ locale: target.value });
    chooseLanguage();
  };
  return h(
    "select.language",
    { "aria-label": t("language"), value: api.locale, onchange },
    offered.map((locale) => h("option", { value: locale, lang: locale }, ownName(locale))),
  );
}

function ownName(tag) {
  const locale = new Intl.Locale(tag).baseName;
  const name = new Intl.DisplayNames([locale], { type: "language" }).of(locale);
  return name[0].toLocaleUpperCase(locale) + name.slice(1);
}
