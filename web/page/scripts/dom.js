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

// A key that is held down must not label claim after claim.
for (const control of document.querySelectorAll("[data-key]")) {
  onKey(control.dataset.key, (event) => event.repeat || control.click());
}
