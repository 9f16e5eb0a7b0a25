// The question that is open beside a list.
const explorer = document.getElementById("explorer");
const pane = document.getElementById("open");
const retryAfter = 1500;
const noQuestion = { q: "", claim: "", of: "" };
/** The markup in the pane, as it came. */
let paneMarkup = pane?.firstElementChild?.outerHTML;
let retry;

function retrySoon() {
  clearTimeout(retry);
  retry = setTimeout(followAddress, retryAfter);
}

/** Only the open question is a tab stop, or the keyboard would have to pass hundreds. @returns {HTMLAnchorElement | undefined} */
function markOpen() {
  const items = listed();
  const at = items.findIndex((item) => item.dataset.id === explorer.dataset.open);
  items.forEach((item, i) => {
    item.ariaCurrent = i === at ? "true" : null;
    item.tabIndex = i === Math.max(at, 0) ? 0 : -1;
  });
  const all = itemList().children.length;
  const place = at < 0 ? `${items.length} question${items.length === 1 ? "" : "s"}` : `${at + 1} of ${items.length}`;
  document.getElementById("count").textContent = items.length < all ? `${place}, filtered from ${all}` : place;
  document.getElementById("place").textContent = place;
  for (const button of explorer.querySelectorAll("[data-step]")) button.disabled = !items[at + Number(button.dataset.step)];
  return items[at];
}

/** Scrolls the list alone, not the page. @param {HTMLElement | undefined} item */
function reveal(item) {
  if (!item) return;
  const list = item.parentElement;
  list.scrollTop = Math.min(item.offsetTop, Math.max(list.scrollTop, item.offsetTop + item.offsetHeight - 0.7 * list.clientHeight));
}

/** @param {string} id @returns {Promise<DocumentFragment>} */
async function partFor(id) {
  const { held, fetch: address } = itemList().dataset;
  if (held) {
    const html = (await heldTraces(held)).get(id);
    return html ? parsed(html()) : notice(`This page holds no question ${id}.`);
  }
  try {
    return parsed(await (await ask(`${address}&q=${encodeURIComponent(id)}`)).text());
  } catch (error) {
    retrySoon();
    return notice(error.message);
  }
}

/** A question that is shown again keeps what its reader has unfolded. @param {string} id @returns {Promise<HTMLElement | undefined>} The card that was asked for. */
async function showQuestion(id) {
  const another = explorer.dataset.open !== id;
  explorer.dataset.open = id;
  const item = markOpen();
  if (another) reveal(item);
  const part = await partFor(id);
  if (explorer.dataset.open !== id) return;
  if (part.firstElementChild.outerHTML !== paneMarkup) {
    const unfolded = another ? [] : [...pane.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
    paneMarkup = part.firstElementChild.outerHTML;
    pane.replaceChildren(part);
    for (const summary of pane.querySelectorAll("summary")) summary.parentElement.open ||= unfolded.includes(summary.textContent);
    prepareTraces(pane);
  }
  const card = askedCard();
  if (card && !card.ariaCurrent) markClaim(card);
  return card;
}

/** @param {string} id */
async function openQuestion(id) {
  setParams({ ...noQuestion, q: id });
  const card = await showQuestion(id);
  if (pane.getBoundingClientRect().top < 0) pane.scrollIntoView();
  if (card) scrollToClaim(card);
}

/** Makes the page agree with the address. Without a question there, a filtered list opens its first. */
async function followAddress() {
  await applyFilters();
  const filtered = !document.getElementById("clear").hidden;
  const id = param("q") || (filtered ? listed()[0]?.dataset.id : itemList().dataset.first);
  if (id) return showQuestion(id);
  markOpen();
}

/** @param {number} step */
function move(step) {
  const items = listed();
  const item = items[items.indexOf(markOpen()) + step];
  if (!item) return;
  if (explorer.getBoundingClientRect().top > innerHeight / 3) explorer.scrollIntoView();
  item.focus({ preventScroll: true });
  openQuestion(item.dataset.id);
}

if (explorer) {
  const cleared = { ...noQuestion, ...Object.fromEntries([...filterNames, "text"].map((name) => [name, ""])) };
  explorer.addEventListener("input", ({ target }) => {
    if (!target.closest("#filters")) return;
    // Back undoes a whole search, not a letter of it.
    const record = target.name === "text" && param("text") ? setParams : pushParams;
    record({ ...noQuestion, [target.name]: target.value });
    followAddress();
  });
  explorer.addEventListener("submit", (event) => {
    event.preventDefault();
    markOpen()?.focus();
  });
  document.addEventListener("click", (event) => {
    const target = event.target.closest("#items a, a[data-filter][href], #clear, [data-step]");
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (target.dataset.step) return move(Number(target.dataset.step));
    if (target.dataset.id) return openQuestion(target.dataset.id);
    const [, name, value] = target.dataset.filter?.match(/^(.*?)=(.*)$/s) ?? [];
    const chosen = name && !target.ariaCurrent;
    pushParams(chosen ? { ...cleared, [name]: value } : { ...cleared, q: explorer.dataset.open });
    followAddress();
    if (chosen) explorer.scrollIntoView();
  });
  // A change of judge keeps the question and the claim. The filters would select others.
  document.addEventListener("click", ({ target }) => {
    if (target.matches(".switch a:not([aria-current])")) target.href = addressWith({ ...cleared, ...placeUnder(target.dataset.judge) });
  });
  document.getElementById("pair")?.addEventListener("formdata", ({ target, formData }) => {
    const samePair = [target.a, target.b].every((select) => select.selectedOptions[0].defaultSelected);
    for (const [name, value] of Object.entries(samePair ? placeUnder(formData.get("judge")) : {})) if (value) formData.set(name, value);
  });
  onKey("j", () => move(1));
  onKey("k", () => move(-1));
  onKey("/", () => explorer.querySelector("[name=text]").focus());
  addEventListener("popstate", followAddress);
  document.addEventListener("refreshed", () => {
    deepTexts = undefined;
    // The reader stays on their question, whichever would now come first.
    if (!param("q") && explorer.dataset.open && !document.getElementById("reader").hidden) setParams({ q: explorer.dataset.open });
    followAddress();
  });

  // The page stays with its judge, or a better one that has just begun would take its questions away.
  const judge = document.querySelector(".switch [aria-current]")?.dataset.judge;
  if (judge) setParams({ judge });
  // The server takes the start of an id for the whole.
  if (param("q") && explorer.dataset.open) setParams({ q: explorer.dataset.open });
  prepareTraces(pane);
  followAddress().then((card) => {
    reveal(markOpen());
    // On a phone the list stands above the open question.
    const belowList = param("q") && pane.getBoundingClientRect().top >= itemList().getBoundingClientRect().bottom;
    const asked = Object.keys(cleared).some(param) ? (belowList ? pane : explorer) : undefined;
    (document.getElementById(location.hash.slice(1)) ?? asked)?.scrollIntoView();
    if (card && !location.hash) scrollToClaim(card);
  });
}
