// Finding agents and their matches, by name or by setting.

const { all, counted, changed, whenChanged } = globalThis.arena;

/** `depth: 3`, `depth=3` and `"depth":3` are all one word. */
const plain = (text) =>
  text
    .toLowerCase()
    .replaceAll('"', "")
    .replace(/\s*[:=]\s*/g, ":");

/** A setting's number must be whole: `depth:3` does not find `depth:30`. */
function has(text, word) {
  const [, ...rests] = text.split(word);
  return rests.some((rest) => !(/:.*\d$/.test(word) && /^\.?\d/.test(rest)));
}

function filter(section) {
  const typed = section.querySelector("[data-filter]").value.trim();
  const words = plain(typed)
    .split(/[\s,]+/)
    .filter(Boolean);
  const fits = (text) => words.every((word) => has(text, word));
  const rows = all(".standings tbody tr", section);
  const about = new Map();
  for (const row of rows) {
    const name = row.querySelector(".agent");
    const settings = row.querySelector("small")?.title ?? "";
    about.set(name.getAttribute("href"), plain(`${name.textContent} ${settings}`));
  }
  const matches = all(".match", section);
  const sides = (match) =>
    all("summary [data-link]", match).map((name) => about.get(name.dataset.link));
  for (const match of matches) match.hidden = !fits(sides(match).join(" "));
  const texts = [...about.values()];
  // Two names find their match, and so both agents.
  const isFound = texts.some(fits) ? fits : (text) => words.some((word) => has(text, word));
  const isPair = matches.some((match) => !match.hidden);
  rows.forEach((row, index) => {
    row.hidden = !(isPair ? isFound : fits)(texts[index]);
  });
  const [agents, games] = [rows, matches].map((list) => list.filter((it) => !it.hidden).length);
  const found = agents
    ? `${counted(agents, "agent")} and ${counted(games, "match", "matches")} found.`
    : `No agent's name or settings hold “${typed}”.`;
  for (const line of all(".found", section)) line.textContent = typed && found;
}

function search(section, text) {
  for (const input of all("[data-filter]", section)) if (input.value !== text) input.value = text;
  filter(section);
  changed(section);
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-filter]")) return;
  // The standings above a list of matches shrink, and the box must stay under the hand.
  const { top } = target.getBoundingClientRect();
  search(target.closest("section"), target.value);
  scrollBy(0, target.getBoundingClientRect().top - top);
});
whenChanged((within) => {
  const typed = all("[data-filter]", within).filter(({ value }) => value && within === document);
  for (const section of new Set(typed.map((input) => input.closest("section")))) filter(section);
});
globalThis.arena.search = search;
