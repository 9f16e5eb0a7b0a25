// The list of questions: its filters, and the question that is open.
const explorer = document.getElementById("explorer");
const filterNames = ["cell", "move", "label", "flag", "type", "trap"];

/** @returns {HTMLAnchorElement[]} */
function listed() {
  return [...explorer.querySelectorAll("#items a:not([hidden])")];
}

/** Makes the list and the controls agree with the address. */
function applyFilters() {
  const wanted = filterNames.filter(param).map((name) => `${name}=${param(name)}`);
  const words = param("text").toLowerCase().split(/\s+/).filter(Boolean);
  const items = explorer.querySelectorAll("#items a");
  for (const item of items) {
    const has = item.dataset.has.split("\n");
    const text = words.length ? `${item.dataset.id} ${item.firstChild.textContent} ${item.dataset.answers}`.toLowerCase() : "";
    item.hidden = !wanted.every((pair) => has.includes(pair)) || !words.every((word) => text.includes(word));
  }
  for (const control of document.getElementById("filters").elements) {
    if (control.value !== param(control.name)) control.value = param(control.name);
  }
  for (const link of document.querySelectorAll("[data-filter]")) {
    link.ariaCurrent = wanted.includes(link.dataset.filter) ? "true" : null;
  }
  const filtered = wanted.length + words.length > 0;
  document.getElementById("count").textContent = `${filtered ? `${listed().length} of ` : ""}${items.length} question${items.length === 1 ? "" : "s"}`;
  document.getElementById("clear").hidden = !filtered;
  document.getElementById("open").hidden = listed().length === 0;
  markOpen();
}

/** Only the open question is a tab stop, or the keyboard would have to pass hundreds. @returns {HTMLAnchorElement | undefined} */
function markOpen() {
  const items = listed();
  const open = items.find((item) => item.dataset.id === explorer.dataset.open);
  for (const item of items) {
    item.ariaCurrent = item === open ? "true" : null;
    item.tabIndex = item === (open ?? items[0]) ? 0 : -1;
  }
  return open;
}

/** Scrolls the list alone, not the page. @param {HTMLElement | undefined} item */
function reveal(item) {
  if (!item) return;
  const list = item.parentElement;
  list.scrollTop = Math.min(item.offsetTop, Math.max(list.scrollTop, item.offsetTop + item.offsetHeight - 0.7 * list.clientHeight));
}

/** @param {string} id @returns {Promise<DocumentFragment>} */
async function partFor(id) {
  if (!explorer.dataset.fetch) {
    const held = [...document.querySelectorAll("template[data-question]")].find((part) => part.dataset.question === id);
    return held?.content.cloneNode(true) ?? notice(`This page holds no question ${id}.`);
  }
  try {
    return parsed(await (await fetch(`${explorer.dataset.fetch}&q=${encodeURIComponent(id)}`)).text());
  } catch {
    return notice("The server does not answer. Start it again with: citetrap serve");
  }
}

/** @param {string} id */
async function openQuestion(id) {
  explorer.dataset.open = id;
  setParams({ q: id });
  reveal(markOpen());
  const part = await partFor(id);
  if (explorer.dataset.open !== id) return;
  const pane = document.getElementById("open");
  pane.replaceChildren(part);
  if (pane.getBoundingClientRect().top < 0) pane.scrollIntoView();
}

/** @param {Record<string, string>} changes */
function changeFilters(changes) {
  setParams(changes);
  applyFilters();
  const open = markOpen();
  if (open) reveal(open);
  else if (listed().length) openQuestion(listed()[0].dataset.id);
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
  const cleared = Object.fromEntries([...filterNames, "text"].map((name) => [name, ""]));
  explorer.addEventListener("input", ({ target }) => changeFilters({ [target.name]: target.value }));
  explorer.addEventListener("submit", (event) => {
    event.preventDefault();
    markOpen()?.focus();
  });
  document.addEventListener("click", (event) => {
    const target = event.target.closest("#items a, a[data-filter][href], #clear");
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (target.dataset.id) return openQuestion(target.dataset.id);
    const [, name, value] = target.dataset.filter?.match(/^(.*?)=(.*)$/s) ?? [];
    const chosen = name && !target.ariaCurrent;
    changeFilters(chosen ? { ...cleared, [name]: value } : cleared);
    if (chosen) explorer.scrollIntoView();
  });
  onKey("j", () => move(1));
  onKey("k", () => move(-1));
  onKey("/", () => explorer.querySelector("[name=text]").focus());
  document.addEventListener("refreshed", () => {
    applyFilters();
    if (!markOpen()) changeFilters({});
  });

  const asked = ["q", "text", ...filterNames].some(param);
  applyFilters();
  if (!param("q")) changeFilters({});
  else if (explorer.dataset.fetch) reveal(markOpen());
  else openQuestion(param("q"));
  if (asked && !location.hash) explorer.scrollIntoView();
}
