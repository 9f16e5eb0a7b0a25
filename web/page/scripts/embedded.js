// An export in one file holds each run's page in a template, and the address says which to show.
for (const page of document.querySelectorAll("template[data-run]")) {
  if (page.dataset.run === param("run")) {
    document.querySelector("main").replaceChildren(page.content);
    document.title = `${page.dataset.run} · citetrap`;
  }
}
