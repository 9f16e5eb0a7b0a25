// A live question: the server sends the try-out as it stands after each change.
const tryOut = document.getElementById("try-out");
if (tryOut?.dataset.events) {
  const trace = tryOut.firstElementChild;
  let shown = [...trace.children].map((part) => part.outerHTML);
  const cutOff = document.getElementById("cut-off");
  const events = new EventSource(tryOut.dataset.events);
  events.addEventListener("message", ({ data }) => {
    cutOff.hidden = true;
    const { html, over } = JSON.parse(data);
    const parts = [...parsed(html).firstElementChild.children];
    const before = [...trace.children];
    // A part that has not changed stays, with whatever its reader has unfolded.
    parts.forEach((part, i) => {
      if (!before[i]) trace.append(part);
      else if (part.outerHTML !== shown[i]) before[i].replaceWith(part);
    });
    before.slice(parts.length).forEach((part) => part.remove());
    shown = parts.map((part) => part.outerHTML);
    prepareTraces(trace);
    if (over) events.close();
  });
  // It connects again by itself, and gives up only when a server answers that does not know the question.
  events.addEventListener("error", () => {
    const gone = events.readyState === EventSource.CLOSED;
    cutOff.hidden = gone;
    document.getElementById("gone").hidden = !gone;
    if (gone) tryOut.querySelector(".result").remove();
  });
}

if (tryOut) prepareTraces(tryOut);

for (const suggestion of document.querySelectorAll("[data-ask]")) {
  suggestion.addEventListener("click", (event) => {
    event.preventDefault();
    const field = document.querySelector("[name=question]");
    field.value = suggestion.dataset.ask;
    field.form.querySelector("button").focus();
  });
}
