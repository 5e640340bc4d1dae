// A second tap on one spot never does a different thing. A tap somewhere else always counts.

const DOUBLE_TAP_MS = 350;
// A slow second tap, such as after a first that seemed to do nothing, comes within this time.
const HOVERING_MS = 1200;
const WOBBLE_PIXELS = 20;
const CONTROLS = "button, a, input, select, textarea, summary, dialog";

let last = { at: -Infinity };

export function guardAgainstDoubleTaps() {
  addEventListener("click", onClick, { capture: true });
  // A select opens, and a field takes the focus, before any click.
  addEventListener(
    "mousedown",
    (event) => {
      const control = event.target.closest("select, input, textarea");
      if (control && control !== last.control && isEcho(event, control)) event.preventDefault();
    },
    { capture: true },
  );
}

/**
 * A `mounted` hook for a control that reveals or destroys something. The layout keeps those away
 * from the moves, but a sheet or a result can land anywhere. There it waits for the finger to go.
 */
export function clearOfFinger(control) {
  const wait = last.seenAt + HOVERING_MS - performance.now();
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const within = (at, from, to) => from - WOBBLE_PIXELS < at && at < to + WOBBLE_PIXELS;
  if (wait > 0 && within(last.x, left, right) && within(last.y, top, bottom)) {
    control.animate({ visibility: ["hidden", "hidden"] }, wait);
  }
}

function onClick(event) {
  // A label passes its click on to its control, which is judged then.
  if (event.target.closest("label") && !event.target.matches(CONTROLS)) return;
  const control = event.target.closest(CONTROLS);
  if (!control) return;
  if (!isEcho(event, control)) {
    const spot = byKeyboard(event) ? {} : { x: event.clientX, y: event.clientY };
    last = { control, ...spot, at: event.timeStamp, seenAt: performance.now() };
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  // Drumming on one spot stays harmless, but "Add a bot" can still be tapped again and again.
  if (control !== last.control) last.at = event.timeStamp;
}

function isEcho(event, control) {
  if (event.timeStamp - last.at > DOUBLE_TAP_MS) return false;
  if (byKeyboard(event)) return control === last.control;
  return Math.hypot(event.clientX - last.x, event.clientY - last.y) < WOBBLE_PIXELS;
}

function byKeyboard({ detail }) {
  return detail === 0;
}
