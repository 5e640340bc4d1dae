// Run in the page by visitor.py. Gives everything that a player couldn't see, read or tap.

async () => {
  // One frame lays the page out, and the next finds tight words narrowed.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const faults = new Set();
  const note = (fault, ...elements) =>
    faults.add(`${fault}: ${elements.map((e) => e?.outerHTML.slice(0, 110)).join(" BY ")}`);
  // A sheet is opened by the player, and while it is open nothing else answers.
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const shown = (selector) =>
    [...scope.querySelectorAll(selector)].filter(
      (e) => e.checkVisibility() && !e.closest(".spoken"),
    );

  // What lets taps through can still hide what is under it.
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [solid];

  function checkUncovered(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    // The cards of one hand or heap overlap, as real ones do.
    const own = element.matches(".card") ? element.closest(".hand, .layers") : element;
    for (const across of [0.2, 0.5, 0.8])
      for (const down of [0.2, 0.5, 0.8]) {
        const hit = document.elementFromPoint(x + across * width, y + down * height);
        if (!hit) note("off screen", element);
        else if (!own.contains(hit)) note("covered", element, hit);
      }
  }

  const CONTROLS = "button:not(.card), a, input, select, textarea, summary";
  const SCROLLING = ".home, .lobby, .side, .sheet-body";
  scrollTo(0, 0);
  if (document.documentElement.scrollWidth > innerWidth) faults.add("scrolls sideways");
  const inPlay = ".hand .card, .layers > :last-child .card, .seat, .messages, .facts, .owed";
  for (const element of shown(`${CONTROLS}, ${inPlay}`))
    if (!element.closest(SCROLLING)) checkUncovered(element);
  for (const rank of shown(".hand .rank, .side-by-side .rank")) {
    const { x, y, width, height } = rank.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!rank.parentElement.contains(hit)) note("rank hidden", rank.parentElement, hit);
  }
  for (const cell of shown(".results .you > *")) checkUncovered(cell);
  for (const button of shown(".queues button:first-child, .guests li:first-child"))
    if (button.getBoundingClientRect().bottom > innerHeight) note("below the fold", button);

  for (const control of shown("button, select"))
    if (Math.min(control.offsetWidth, control.offsetHeight) < 44) note("under a thumb", control);
  for (const element of shown("*")) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (hasText && parseFloat(getComputedStyle(element).fontSize) < 12) note("tiny text", element);
  }
  for (const words of shown(".messages, .messages .lines, .dock button:not(.card)"))
    if (words.scrollHeight > words.clientHeight + 2) note("words don't fit", words);

  // No word is split over two lines, or cut by the edge of what holds it. Only a name may end in
  // an ellipsis, and a word longer than any real one has to break somewhere.
  const cutsOff = (element) => getComputedStyle(element).overflowX !== "visible";
  for (const element of shown(
    ":not(option, pre, .api-panel *, .link, .bubble *, .told p + p *, .game-name)",
  )) {
    let box = element;
    while (box !== scope && !cutsOff(box) && !box.matches("button, .seat")) box = box.parentElement;
    const { left, right } = box.getBoundingClientRect();
    const mayBeCut = element.closest("bdi") && !element.closest(".seat");
    for (const text of [...element.childNodes].filter((node) => node.nodeType === 3))
      for (const { 0: word, index } of text.data.matchAll(/\p{Script=Latin}+/gu)) {
        if (word.length > 30) continue;
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const parts = [...range.getClientRects()].filter(({ width }) => width);
        if (new Set(parts.map(({ y }) => Math.round(y))).size > 1)
          note(`"${word}" is split`, element);
        else if (!mayBeCut && parts.some((part) => part.left < left - 1 || part.right > right + 1))
          note(`"${word}" is cut`, element);
      }
  }
  for (const part of shown(".zone-label, .tiles .seat"))
    if (part.scrollHeight > part.clientHeight + 3) note("a line is cut", part);
  for (const name of shown(".seat .name"))
    if (name.scrollWidth > name.clientWidth + 1) note("cut off", name);

  for (const control of shown(CONTROLS).filter((control) => control.closest(SCROLLING))) {
    control.scrollIntoView({ block: "center" });
    checkUncovered(control);
  }
  for (const scroller of [document.documentElement, ...shown(SCROLLING)]) scroller.scrollTop = 0;
  document.adoptedStyleSheets = [];
  return [...faults];
};
