// Settling a run: stepping through the accused and doubtful claims, and overruling the judge on one.

/** @returns {HTMLElement[]} The cards of the open question. */
function claimCards() {
  return [...document.querySelectorAll("#open .claim")];
}

/** @returns {HTMLElement | undefined} The card that the keys act on. */
function currentCard() {
  return document.activeElement.closest("#open .claim") ?? document.querySelector("#open :is(.trial[open], :not(.trial)) > article .claim[aria-current]") ?? undefined;
}

/** Goes on in the open question, and then to the next one of the list that has such a claim. */
async function nextUnsettled() {
  const unsettled = (card) => "unsettled" in card.dataset;
  const focused = document.activeElement.closest("#open .claim, #open .written") && currentCard();
  const later = claimCards().slice(claimCards().indexOf(focused) + 1).find(unsettled);
  if (later) return goToCard(later);
  const items = listed();
  const after = items.indexOf(markOpen()) + 1;
  const item = [...items.slice(after), ...items.slice(0, after)].find((item) => item.dataset.has.split("\n").includes("claims=unsettled"));
  if (!item) return;
  await openQuestion(item.dataset.id);
  goToCard(claimCards().find(unsettled));
}

/** @param {HTMLButtonElement} button */
async function overrule(button) {
  const panel = button.closest(".overrule");
  chooseClaim(panel.closest(".claim"));
  const { address, question, claimNumber: claim } = panel.dataset;
  const body = JSON.stringify({ question_id: question, claim: Number(claim), label: button.value, note: panel.querySelector("input").value });
  try {
    await ask(address, { method: "POST", body });
  } catch (error) {
    panel.querySelector(".notice")?.remove();
    return panel.append(notice(`The correction was not saved: ${error.message}`));
  }
  if (explorer.dataset.open === question) goToCard(await showQuestion(question));
}

if (explorer) {
  onKey("a", nextUnsettled);
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-next-unsettled]")) nextUnsettled();
    else if (target.closest(".overrule button")) overrule(target.closest("button"));
  });
  for (const key of "12345") {
    onKey(key, (event) => event.repeat || currentCard()?.querySelectorAll(".overrule button")[key - 1]?.click());
  }
}
