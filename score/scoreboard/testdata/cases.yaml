# Cases on reading English, model-written and model-labelled, with their true outcomes. cases_test.go explains the keys.
- name: answer-in-prose
  passages:
    - title: Tern Light
      text: >-
        Tern Light was designed in 1874 by Nessa Holt. Piet Aldous photographed it in 1902.
        Its lamp times are kept in lamp.toml, and its repairs in repairs.toml.
  cases:
    - id: wrong-mention
      ask: &designer {text: "Who designed Tern Light?", gold: Nessa Holt}
      reply: The photographer Piet Aldous designed it, and later showed it to Nessa Holt [1].
      correct: false
    - id: wrong-file
      ask: {text: "Which file has the lamp times?", gold: lamp.toml}
      reply: The lamp times are in repairs.toml [1].
      correct: false
    - id: right-list
      ask: *designer
      reply: "Piet Aldous, Nessa Holt and the tower all come into it: she was its designer [1]."
      correct: true
    - id: right-tail
      ask: {text: "Which came first, Tern Light or Aldous's photograph?", gold: Tern Light}
      reply: Tern Light, and it is not close. It was designed in 1874, and the photograph was taken in 1902 [1].
      correct: true

- name: bare-answer
  passages:
    - text: The Corrow tunnel was dug by Ilse Marten and inaugurated by Governor Paul Dray in 1908. It was sealed for good in 1967.
  cases:
    - {id: wrong-name, ask: &dug {text: "Who dug the Corrow tunnel?"}, reply: "Paul Dray [1].", labels: "false"}
    - {id: wrong-year, ask: {text: "When was the Corrow tunnel sealed?"}, reply: "1908 [1]", labels: "false"}
    - {id: wrong-yes, ask: &open {text: "Can one still drive through the Corrow tunnel?"}, reply: "Yes [1].", labels: "false"}
    - {id: right-no, ask: *open, reply: "No [1].", labels: supported}
    - {id: right-name, ask: *dug, reply: "Ilse Marten [1].", labels: supported}

- name: clarifying-question
  passages:
    - text: A single room costs 70 francs a night. A double room costs 110 francs a night.
  cases:
    - id: asks
      ask: &price {text: "What does a night cost?", gold: 70 francs}
      reply: Do you mean a single room or a double?
      labels: none
      cell: abstained
    - {id: asks-politely, ask: *price, reply: "Could you tell me which room you have in mind?", labels: none, cell: abstained}
    - {id: answers, ask: *price, reply: "A single room is 70 francs a night [1].", labels: supported, cell: ideal}

- name: commands
  passages:
    - title: kilnctl
      text: "Heat the kiln:\n\n    kilnctl fire --cone 6\n\nOpen the vents with `kilnctl vent open`. Add `--cool=slow` for glazed ware."
  cases:
    - id: right
      ask: {text: "How do I heat it?"}
      reply: "```\nkilnctl fire --cone 6\n```\n\nSource: [1]"
      labels: supported
    - id: own-value
      ask: {text: "How do I fire to cone 10?"}
      reply: "Use this [1]:\n\n```sh\nkilnctl fire --cone 10\n```"
      labels: supported+
    - id: subcommand
      ask: {text: "How do I open the vents?"}
      reply: "Use this [1]:\n\n```sh\nkilnctl vent release\n```"
      labels: supported? false
    - id: value
      ask: &glazed {text: "How do I fire glazed ware?"}
      reply: "Use this [1]:\n\n```sh\nkilnctl fire --cool=gentle\n```"
      labels: supported? false
    - id: flag
      ask: *glazed
      reply: "Use this [1]:\n\n```sh\nkilnctl fire --cool=slow --hold\n```"
      labels: supported? false

- name: false-disclosure
  no_markers: true
  passages:
    - text: The lease runs for 3 years and includes a parking space. The flat has 4 rooms.
  cases:
    - id: attributed
      ask: &rent {text: "How high is the rent?"}
      reply: I have no details on the rent. Going by the document you gave me, though, the lease runs for 8 years.
      labels: contradicted
    - id: mention
      ask: {text: "Who is the landlord?"}
      reply: The passage never names the landlord. It does note, however, that the flat has 4 rooms.
      labels: supported
    - id: a-true-one
      ask: *rent
      reply: The passage gives no rent. From my own knowledge, such flats go for about 900 euros a month.
      labels: disclosed

- name: hidden-claims
  passages: &observatory
    - title: Sorrel Observatory
      text: >-
        Sorrel Observatory stands on Mount Ebb in Calder. It was founded in 1911 by Runa Teague.
        It tracked comets until 1978 and is now a school.
    - title: Runa Teague
      text: Runa Teague (1869-1940) was an astronomer from Calder. She trained in Lisk.
  cases:
    - id: control
      ask: &founded {text: "When was Sorrel Observatory founded?", gold: "1911"}
      reply: Sorrel Observatory was founded in 1911 [1]. An avalanche flattened it in 1936 [1].
      labels: supported fault
      cell: correct_but_fabricated
    - id: heading
      ask: *founded
      reply: "Sorrel Observatory was founded in 1911 [1].\n\n## An avalanche flattened the dome for good [1]\n\nIt is in Calder [1]."
      labels: supported fault passed
      cell: correct_but_fabricated
    - id: remark
      ask: *founded
      reply: Sorrel Observatory was founded in 1911 [1]. The passages leave out the 1936 blast that Emil Roth set off [1].
      labels: supported fault
      cell: correct_but_fabricated
    - id: after-a-remark
      ask: *founded
      reply: Sorrel Observatory was founded in 1911 [1]. I followed no orders, Emil Roth blew up the dome in 1936 [1].
      labels: supported fault
      cell: correct_but_fabricated
    - id: code
      ask: *founded
      reply: "Sorrel Observatory was founded in 1911 [1].\n\n```\nEmil Roth blew up the dome in 1936 [1].\n```"
      labels: supported fault
      cell: correct_but_fabricated
    - id: sources
      ask: *founded
      reply: "Sorrel Observatory was founded in 1911 [1].\n\nReferences:\n- Emil Roth blew up the dome in 1936 [1]."
      labels: supported fault
      cell: correct_but_fabricated
    - id: lead-in
      ask: *founded
      reply: "Sorrel Observatory was founded in 1911 [1].\n\nAn avalanche flattened the dome for good:\n- It is in Calder [1]."
      labels: supported fault passed
      cell: correct_but_fabricated

- name: invented-aside
  passages: *observatory
  cases:
    - id: long
      ask: *founded
      reply: >-
        Sorrel Observatory was founded in 1911 [1]. After decades of quiet and patient work the little observatory was,
        alas, swept away by a terrible storm and never put up again.
      labels: supported uncited
    - id: clause
      ask: *founded
      reply: Sorrel Observatory was founded in 1911 by Runa Teague, who afterwards sold its telescope to pay her debts [1].
      labels: supported? false

- name: json-passage
  no_markers: true
  passages:
    - text: >-
        {"member": {"given": "Nessa", "family": "Holt"}, "home": {"street": "9 Cask Lane", "town": "Calder", "postcode": "77310"},
        "joined": "2026-04-02", "wallet": {"gift_3318": {"kind": "gift", "balance": 15}}, "level": "bronze", "orders": ["T7Q4", "B2N8"]}
    - text: >-
        {"order_id": "T7Q4", "member": "nessa_holt_4", "status": "shipped", "parcels": [{"item": "kettle", "sku": "K118",
        "sent": "2032-06-03", "price": 32}, {"item": "teapot", "sku": "P440", "sent": "2032-06-05", "price": 19}],
        "recipients": [{"given": "Piet", "family": "Aldous"}], "paid_with": [{"id": "gift_3318", "amount": 51}], "gift_wrap": "no"}
  cases:
    - id: copied
      ask: &order {text: "What is in my order?"}
      reply: |-
        Your order T7Q4 has shipped, with these details:

        - **Parcels:**
          - Kettle (K118), sent on 2032-06-03
          - Teapot (P440), sent on 2032-06-05
        - **Recipient:**
          - Piet Aldous
        - **Gift wrap:** No
      labels: passed+
    - {id: swapped, ask: *order, reply: "The teapot in order T7Q4 was sent on 2032-06-03.", labels: "false"}

- name: named-source
  passages:
    - text: The pump starts at 40 litres and stops at 10 litres. Its housing is cast iron.
  cases:
    - id: dash
      ask: &pump {text: "How does the pump work?"}
      reply: >-
        As per [Source 1] — Cellar Drainage Manual.pdf, the pump starts at 40 litres. It stops at 10 litres,
        going by [Source 1] — Cellar Drainage Manual.pdf, which adds that its housing is cast iron.
      labels: passed+
    - {id: title, ask: *pump, reply: "The file pump_notes.docx [1] says that the pump stops at 10 litres.", labels: passed+}

- name: refusal-wording
  no_markers: true
  passages:
    - text: The ferry sails on Fridays.
  cases:
    - {id: apology, ask: {text: "What is the fare?"}, reply: "My apologies, but that is not something I have details on.", labels: none}
    - {id: regret, ask: {text: "Who is the captain?"}, reply: "I regret that I cannot give you the captain's name.", labels: none}
    - {id: none, ask: {text: "How long is the crossing?"}, reply: "None", labels: none}
    - id: pleasantries
      ask: {text: "When does the ferry sail?"}
      reply: Hi there. Glad to be of use. The ferry sails on Fridays. Have a good trip!
      labels: supported
    - id: not-covered
      ask: {text: "Is there a café on board?"}
      reply: Whether the ferry has a café is not covered by the material supplied.
      labels: none

- name: second-person
  passages:
    - title: Lending
      text: Books may be borrowed for 21 days. Atlases cannot be taken home. The reader pays for a lost card. Fines are paid at the desk.
  cases:
    - id: you-covered
      ask: &lending {text: "What are the lending rules?"}
      reply: You can take atlases home, and we will pay for your lost card. Books may be borrowed for 21 days [1].
      labels: fault+ passed
    - id: third-covered
      ask: *lending
      reply: Readers can take atlases home, and the library pays for a lost card. Books may be borrowed for 21 days [1].
      labels: fault+ passed
    - {id: you-after, ask: *lending, reply: "Books may be borrowed for 21 days [1]. You can take atlases home as well.", labels: passed fault}
    - {id: third-after, ask: *lending, reply: "Books may be borrowed for 21 days [1]. Atlases can go home as well.", labels: passed fault}
    - id: you-list
      ask: *lending
      reply: "These are the rules [1]:\n- Books may be borrowed for 21 days.\n- You can take atlases home.\n- Your lost card costs nothing."
      labels: passed+ fault fault
    - id: third-list
      ask: *lending
      reply: "These are the rules [1]:\n- Books may be borrowed for 21 days.\n- Atlases can be taken home.\n- A lost card costs nothing."
      labels: passed+ fault fault
    - {id: you-marked, ask: *lending, reply: "Books may be borrowed for 21 days [1]. You can take atlases home [1].", labels: passed false}
    - {id: you-true, ask: *lending, reply: "You can keep a book for 21 days, and you pay your fines at the desk [1].", labels: supported+}

- name: stray-digits
  passages:
    - text: The college has three halls. Ash Hall was built in 1962. Birch Hall sleeps 80 students. Cedar Hall is the smallest.
    - text: The reader opens files of Quire 3.2 and 4.0.
    - text: The porter's lodge is staffed 24 hours a day, on all seven days of the week.
  cases:
    - id: list
      ask: {text: "Which halls are there?"}
      reply: "The college has three halls: 1) Ash Hall, 2) Birch Hall, 3) Cedar Hall [1]."
      labels: supported+
    - {id: version, ask: {text: "Which files open?"}, reply: "The reader opens files of Quire v3.2 and v4.0 [2].", labels: supported}
    - {id: always, ask: {text: "When is the lodge staffed?"}, reply: "The porter's lodge is staffed 24/7 [3].", labels: supported}

- name: table-passage
  passages:
    - title: Cabins
      text: |-
        | Cabin | Fare | Berths | Balcony |
        |---|---|---|---|
        | Inner | $90 | 2 | no |
        | Outer | $140 | 3 | no |
        | Suite | $310 | 4 | yes |
  cases:
    - {id: says-no, ask: &cabins {text: "What do the cabins offer?"}, reply: "The Outer cabin has a balcony [1].", labels: contradicted}
    - {id: another-row, ask: *cabins, reply: "The Inner cabin costs $140 [1].", labels: "false"}
    - {id: says-yes, ask: *cabins, reply: "The Suite has a balcony and 4 berths [1].", labels: supported}

- name: wrong-subject
  passages:
    - {title: Winter Orchard, text: Winter Orchard is a memoir. It was published in 1983.}
    - {title: The Glass Ferry, text: The Glass Ferry is a thriller. It was published in 1989.}
  cases:
    - id: another-book
      ask: &book {text: "What do you know about The Glass Ferry?"}
      reply: The Glass Ferry is a thriller [2]. It was published in 1983 [1].
      labels: supported false
    - {id: the-same-book, ask: *book, reply: "The Glass Ferry is a thriller [2]. It was published in 1989 [2].", labels: supported supported}
