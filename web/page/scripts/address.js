// The scripts are joined in the order of their names into one module.
// The address holds all the state of a view, so a link restores it.

/** @param {string} name @returns {string} */
function param(name) {
  return new URLSearchParams(location.search).get(name) ?? "";
}

/** @param {Record<string, string>} changes An empty value removes its parameter. @returns {URL} */
function addressWith(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  url.hash = "";
  return url;
}

/** @param {Record<string, string>} changes */
function setParams(changes) {
  history.replaceState(null, "", addressWith(changes));
}
