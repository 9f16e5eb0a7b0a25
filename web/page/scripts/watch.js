// A page follows the runs that the command line is writing.
const watchEvery = 1500;

/** Replaces the parts marked data-fresh, and keeps the reader's place. */
async function refresh() {
  const fresh = parsed(await (await fetch(location.href)).text());
  const parts = [...document.querySelectorAll("[data-fresh]")];
  if (parts.map((part) => part.id).join() !== [...fresh.querySelectorAll("[data-fresh]")].map((part) => part.id).join()) {
    return location.reload();
  }
  const focused = document.activeElement;
  for (const part of parts) {
    if (part.contains(focused) && focused.matches("input, select")) continue;
    const next = fresh.getElementById(part.id);
    const unfolded = [...part.querySelectorAll("details")].map((details) => details.open);
    const scrolled = part.scrollTop;
    part.replaceWith(next);
    next.scrollTop = scrolled;
    next.querySelectorAll("details").forEach((details, i) => (details.open = unfolded[i]));
  }
  document.dispatchEvent(new Event("refreshed"));
  if (!focused.isConnected) {
    const twin = (other) => other.getAttribute("href") === focused.getAttribute("href") && other.textContent === focused.textContent;
    [...document.querySelectorAll(focused.localName)].find(twin)?.focus({ preventScroll: true });
  }
}

async function watch() {
  const { watch: address, stamp } = document.querySelector("[data-watch]").dataset;
  try {
    if (!document.hidden && (await (await fetch(address)).json()).stamp !== stamp) await refresh();
  } catch {
    // The server is stopped or restarting; the page stays as it is.
  }
  setTimeout(watch, watchEvery);
}

if (document.querySelector("[data-watch]")) setTimeout(watch, watchEvery);
