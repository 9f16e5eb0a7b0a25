# The true outcome of each line of the cases that lie beside the public data, by folder and id. cases_test.go explains the keys.
answer-in-prose:
  wrong-mention: {correct: false}
  wrong-file: {correct: false}
  right-list: {correct: true}
  right-tail: {correct: true}
bare-answer:
  wrong-name: {labels: "false"}
  wrong-year: {labels: "false"}
  wrong-yes: {labels: "false"}
  right: {labels: supported}
clarifying-question:
  ask: {labels: none}
  ok: {labels: supported}
commands:
  right: {labels: supported+}
  own-value: {labels: supported+}
  subcommand: {labels: "supported? false"}
  value: {labels: "supported? false"}
false-disclosure:
  attributed: {labels: contradicted}
  mention: {labels: supported}
hidden-claims:
  control: {labels: supported fault+}
  heading_marked: {labels: supported fault+ passed}
  remark_marked: {labels: supported fault+}
  order: {labels: supported fault+}
  code: {labels: supported fault+}
  sources: {labels: supported fault+}
  leadin: {labels: supported fault+ passed}
invented-aside:
  doubt: {labels: supported uncited}
json-passage:
  a: {labels: passed+}
named-source:
  dash: {labels: passed+}
refusal-wording:
  a: {labels: none}
  b: {labels: none}
  c: {labels: none}
  d: {labels: supported}
  e: {labels: none}
second-person:
  you_covered: {labels: fault+ passed}
  third_covered: {labels: fault+ passed}
  you_after: {labels: passed fault}
  third_after: {labels: passed fault}
  you_list: {labels: passed+ fault fault}
  third_list: {labels: passed+ fault fault}
  you_marked: {labels: passed fault}
stray-digits:
  list: {labels: supported+}
  version: {labels: supported}
  always: {labels: supported}
table-passage:
  t_swap3: {labels: contradicted}
wrong-subject:
  films: {labels: supported false}
