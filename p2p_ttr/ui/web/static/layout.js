// Tells the style sheets what the page holds: the class `has-sheet` stands for `:has(.sheet)`.
// On an element that holds much, `:has()` would restyle most of it at every update and hover.

const HELD = {
  html: ["menu", "table"],
  "#table": ["sheet", "score-tab", "choice", "ending", "my-turn"],
  "#table .side": [
    ...["sheet", "log-sheet", "tickets-sheet"],
    ...["choice", "ending", "building", "first-tip", "of-lesson"],
  ],
};

export function markLayout() {
  for (const [selector, names] of Object.entries(HELD)) {
    const holder = document.querySelector(selector);
    for (const name of names) {
      holder?.classList.toggle(`has-${name}`, Boolean(holder.querySelector(`.${name}`)));
    }
  }
}
