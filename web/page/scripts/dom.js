// What the other scripts share. Markup comes only from citetrap's own templates, which escape all text.

/** @param {string} html @returns {DocumentFragment} */
function parsed(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

/** @param {string} text @returns {DocumentFragment} */
function notice(text) {
  const part = parsed('<p class="notice" role="alert"></p>');
  part.firstChild.textContent = text;
  return part;
}

/** Acts on a key, unless it is being typed into a control. @param {string} key @param {(event: KeyboardEvent) => void} act */
function onKey(key, act) {
  document.addEventListener("keydown", (event) => {
    if (event.key !== key || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea")) return;
    event.preventDefault();
    act(event);
  });
}

/** As fetch, but a failure throws what to tell the reader. A page that explains one is no failure. @returns {Promise<Response>} */
async function ask(address, options) {
  const reply = await fetch(address, options).catch(() => {
    throw new Error("The server does not answer. Start it again with: citetrap serve");
  });
  if (reply.status === 401) throw new Error("The server now wants another token. Load this page again to give it.");
  if (!reply.ok && reply.headers.get("Content-Type")?.includes("json")) throw new Error((await reply.json()).error);
  return reply;
}

// A key that is held down must not label claim after claim.
for (const control of document.querySelectorAll("[data-key]")) {
  onKey(control.dataset.key, (event) => event.repeat || control.click());
}
