// Names short enough for a seat, which can still be told apart.

const LONGEST = 9;
const HEAD = 3;

export function shortName(name, allNames) {
  const letters = [...name];
  if (letters.length <= LONGEST) return name;
  const others = allNames.filter((other) => other !== name);
  const isOwn = (word) => !others.some((other) => other.split(" ").includes(word));
  const fits = (word) => [...word].length <= LONGEST;
  const [first, ...later] = name.split(" ");
  if (fits(first) && isOwn(first)) return first;
  const shared = Math.max(0, ...others.map((other) => sharedStart(letters, [...other])));
  if (shared < LONGEST - 1) return `${letters.slice(0, LONGEST - 1).join("")}…`;
  // The word joiner keeps the two ends on one line.
  const head = `${letters.slice(0, HEAD).join("")}…\u2060`;
  const word = later.find((each) => fits(each) && isOwn(each));
  if (word) return [...word].length > HEAD ? word : head + word;
  // Keep the place where it parts from the name most like it.
  const end = Math.min(letters.length, shared + HEAD);
  return `${head}${letters
    .slice(end - HEAD - 1, end)
    .join("")
    .trim()}`;
}

function sharedStart(letters, others) {
  const parting = letters.findIndex((letter, index) => letter !== others[index]);
  return parting < 0 ? letters.length : parting;
}
