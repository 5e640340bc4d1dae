// Words for a tight place, such as a seat. Where even one word is too wide, in whatever font and
// language, they are narrowed to fit, and never split or cut.

import { h } from "./dom.js";

const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const place = target.closest(".snug");
    const words = place?.firstChild;
    if (!target.isConnected) observer.unobserve(target);
    else words.style.scale = `${Math.min(1, place.offsetWidth / words.offsetWidth)} 1`;
  }
});

export function snug(...words) {
  const mounted = (element) => observer.observe(element);
  return h("span.snug", { mounted }, h("span", { mounted }, words));
}
