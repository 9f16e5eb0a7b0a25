// The filters of a list of questions.
const filterNames = ["cell", "move", "trials", "label", "diagnosis", "flag", "type", "trap"];
/** What a search reads beyond the list, by question id. It is loaded on first need. @type {Promise<Map<string, string>> | undefined} */
let deepTexts;

/** @returns {HTMLElement} A refresh replaces it. */
function itemList() {
  return document.getElementById("items");
}

/** @returns {HTMLAnchorElement[]} */
function listed() {
  return [...itemList().querySelectorAll("a:not([hidden])")];
}

/** @returns {Promise<Map<string, string>>} The claims of each question and the passages that they cite, in lower case. */
async function loadDeepTexts() {
  const { held, texts } = itemList().dataset;
  /** @param {string} html @returns {string} */
  const claimed = (html) => [...parsed(html).querySelectorAll(".claim :is(.said, .quote, b, code), td code")].map((part) => part.textContent).join("\n");
  const pairs = held
    ? [...(await heldTraces(held))].map(([id, html]) => [id, claimed(html())])
    : (await Promise.all(texts.split("\n").map(async (address) => (await ask(address)).json()))).flat();
  const byID = new Map();
  for (const [id, text] of pairs) byID.set(id, `${byID.get(id) ?? ""}\n${text.toLowerCase()}`);
  return byID;
}

/** @returns {string[]} */
function searchWords() {
  return param("text").toLowerCase().split(/\s+/).filter(Boolean);
}

/** @returns {Promise<(item: HTMLElement) => boolean>} Whether an item has every word of the search. One that cannot be made hides nothing. */
async function searchTest() {
  const failure = document.getElementById("search-failure");
  let deep;
  try {
    if (searchWords().length > 0) deep = await (deepTexts ??= loadDeepTexts());
  } catch (error) {
    deepTexts = undefined;
    failure.replaceChildren(notice(`The search could not be made, so the list below ignores it. ${error.message}`));
    retrySoon();
    return () => true;
  }
  failure.replaceChildren();
  const words = searchWords();
  return (item) => {
    const own = `${item.dataset.id} ${item.firstChild.textContent} ${item.dataset.answers}`.toLowerCase();
    return words.every((word) => own.includes(word) || deep?.get(item.dataset.id)?.includes(word));
  };
}

/** Makes the list and the controls agree with the address. An option's count is the rows that choosing it would list. */
async function applyFilters() {
  const matches = await searchTest();
  const wanted = filterNames.filter(param).map((name) => `${name}=${param(name)}`);
  const counts = new Map();
  for (const item of itemList().children) {
    const has = item.dataset.has.split("\n");
    const lacks = wanted.filter((pair) => !has.includes(pair));
    const found = matches(item);
    item.hidden = !found || lacks.length > 0;
    for (const pair of found ? has : []) {
      const sameFilter = pair.slice(0, pair.indexOf("=") + 1);
      if (lacks.every((lacked) => lacked.startsWith(sameFilter))) counts.set(pair, (counts.get(pair) ?? 0) + 1);
    }
  }
  for (const control of document.getElementById("filters").elements) {
    if (control.value !== param(control.name)) control.value = param(control.name);
    for (const option of control.querySelectorAll("[data-text]")) {
      const count = counts.get(`${control.name}=${option.value}`) ?? 0;
      option.textContent = `${option.dataset.text} (${count})`;
      option.disabled = count === 0 && !option.selected;
    }
  }
  for (const link of document.querySelectorAll("[data-filter]")) {
    link.ariaCurrent = wanted.includes(link.dataset.filter) ? "true" : null;
  }
  document.getElementById("clear").hidden = wanted.length === 0 && !param("text");
  document.getElementById("reader").hidden = listed().length === 0;
}
