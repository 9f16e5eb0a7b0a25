// The claim that is chosen. In a written reply, only its card stands beside the text.

/** Scrolls a box, and not the page, until a part of it is in sight. @param {Element | null} part @param {string} boxes A selector. */
function scrollWithin(part, boxes) {
  for (let box = part?.closest(boxes); box; box = box.parentElement.closest(boxes)) {
    const [inner, outer] = [part.getBoundingClientRect(), box.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - Math.max(8, (outer.height - inner.height) / 2);
  }
}

/** @param {ParentNode} part */
function showDecidingSentences(part) {
  // The first passage comes last, so that it wins where several share a box.
  for (const quote of [...part.querySelectorAll(".claim .quote")].reverse()) scrollWithin(quote.querySelector("mark"), ".quote, .sources");
}

/** @param {HTMLElement} card */
function markClaim(card) {
  const trace = card.closest(".trace");
  const { number } = card.dataset;
  for (const part of trace.querySelectorAll("[data-claim]")) part.ariaCurrent = part.dataset.claim === number ? "true" : null;
  for (const other of trace.querySelectorAll(".claim")) {
    other.ariaCurrent = other === card ? "true" : null;
    other.hidden = other !== card && card.closest(".written") !== null;
  }
  card.closest(".trial")?.toggleAttribute("open", true);
  scrollWithin(trace.querySelector("button[aria-current]"), ".chosen nav");
  showDecidingSentences(trace);
}

/** Finishes traces that have just come from the server. @param {ParentNode} part */
function prepareTraces(part) {
  for (const card of part.querySelectorAll(".claim[aria-current]")) if (card.checkVisibility()) markClaim(card);
  showDecidingSentences(part);
}

/** @param {HTMLElement} card */
function scrollToClaim(card) {
  const words = card.closest(".written")?.querySelector(".reply [aria-current]");
  (words ?? card).scrollIntoView({ block: "nearest" });
  if (words) card.scrollIntoView({ block: "nearest" });
}

/** The reader's own choice goes into the address. @param {HTMLElement} card */
function chooseClaim(card) {
  markClaim(card);
  if (!card.closest("#open")) return;
  const several = pane.querySelectorAll("[data-run]").length > 1;
  setParams({ q: explorer.dataset.open, claim: card.dataset.number, of: several ? card.closest("[data-run]").dataset.run : "" });
}

/** @param {HTMLElement | undefined} card */
function goToCard(card) {
  if (!card) return;
  chooseClaim(card);
  card.focus({ preventScroll: true });
  scrollToClaim(card);
}

/** @returns {HTMLElement | undefined} The card that the address names, or else the first that the filters and the search match. */
function askedCard() {
  const cards = [...pane.querySelectorAll(".claim")];
  const named = cards.find((card) => card.dataset.number === param("claim") && ["", card.closest("[data-run]").dataset.run].includes(param("of")));
  const cause = param("cell").split(".")[1];
  const wanted = Object.entries({ label: param("label"), diagnosis: param("diagnosis"), cause }).filter(([, value]) => value);
  const words = searchWords();
  if (named || wanted.length + words.length === 0) return named;
  const passing = cards.filter((card) => wanted.every(([name, value]) => card.dataset[name] === value));
  /** @param {Element} part @returns {number} */
  const hits = (part) => words.filter((word) => part.textContent.toLowerCase().includes(word)).length;
  // A word in the claim counts for more than one in its passages.
  const fit = (card) => 2 * hits(card.querySelector(".said")) + hits(card.querySelector(".sources"));
  return passing.sort((a, b) => fit(b) - fit(a)).find((card) => wanted.length > 0 || fit(card) > 0);
}

/** @param {string} judge Its name or digest. @returns {Record<string, string>} What keeps the reader's place under that judge, which may number the claims otherwise. */
function placeUnder(judge) {
  const card = askedCard() ?? pane.querySelector(".claim[aria-current]");
  const twin = [...(card?.querySelectorAll("[data-digest]") ?? [])].find(({ dataset }) => [dataset.digest, dataset.name].includes(judge));
  return { judge, q: explorer.dataset.open, claim: twin?.dataset.number ?? "", of: twin ? param("of") : "" };
}

/** Of several traces, the keys act on the one that has the focus. @param {number} step */
function moveClaim(step) {
  const visible = [...document.querySelectorAll(".claim[data-number]")].filter((card) => card.checkVisibility());
  const from = visible.find((card) => card.closest(".trace").contains(document.activeElement)) ?? visible[0];
  const cards = [...(from?.closest(".trace").querySelectorAll(".claim") ?? [])];
  const at = cards.findIndex((card) => card.ariaCurrent);
  goToCard(cards.at(at < 0 ? Math.min(step, 0) : (at + step) % cards.length));
}

document.addEventListener("click", ({ target }) => {
  const number = target.closest("[data-claim]")?.dataset.claim;
  const card = target.closest(".claim[data-number]");
  if (number) goToCard(target.closest(".trace").querySelector(`.claim[data-number="${number}"]`));
  else if (card && !card.ariaCurrent) chooseClaim(card);
});
// A folded trial has no layout to scroll until it is opened.
document.addEventListener("toggle", ({ target }) => target.matches(".trial[open]") && prepareTraces(target), true);
onKey("n", () => moveClaim(1));
onKey("p", () => moveClaim(-1));
scrollWithin(document.querySelector(".review .reply [data-claim]"), ".reply");
