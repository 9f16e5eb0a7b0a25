# Copy this to .github/workflows. Set the repository variable CITETRAP_REPOSITORY to the OWNER/NAME
# of citetrap's source, and CITETRAP_REF to a commit of it. Put your own command in place of pipeline.py.
name: Citations
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  # Only a cache that the default branch saves is shared by all pull requests.
  push:
    branches: [main]
permissions:
  contents: read
  pull-requests: write
defaults:
  run:
    shell: bash
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: { path: change, persist-credentials: false }
      - uses: actions/checkout@v5
        if: github.event_name == 'pull_request'
        with: { path: base, ref: "${{ github.event.pull_request.base.sha }}", persist-credentials: false }
      - uses: actions/checkout@v5
        with: { path: citetrap, repository: "${{ vars.CITETRAP_REPOSITORY }}", ref: "${{ vars.CITETRAP_REF }}", persist-credentials: false }
      - uses: actions/setup-go@v6
        with: { go-version-file: citetrap/go.mod, cache-dependency-path: citetrap/go.sum }
      - name: Install citetrap
        run: go -C citetrap install ./cmd/citetrap
      - name: Keep the judge's model
        id: model
        uses: actions/cache@v5
        with: { path: ~/.cache/citetrap/models, key: "citetrap-${{ vars.CITETRAP_REF }}" }
      - name: Fetch the judge's model
        if: github.event_name == 'push' && steps.model.outputs.cache-hit != 'true'
        run: citetrap score citetrap/examples/replies.jsonl --out runs/first
      - name: Score and compare
        if: github.event_name == 'pull_request'
        env:
          # Label a pull request that drops or rewords a question on purpose.
          ALLOW_MISSING: ${{ contains(github.event.pull_request.labels.*.name, 'questions-changed') }}
        run: |
          # The corrections are the base branch's, so that a pull request cannot clear its own faults.
          touch base/corrections.jsonl
          for side in base change; do
            (cd "$side" && python3 pipeline.py) | citetrap score - --name "$side" --out "runs/$side" --corrections base/corrections.jsonl
          done
          citetrap compare runs/base runs/change --corrections base/corrections.jsonl --fail-on-regression faithfulness \
            --max-newly-failing 0 --allow-missing="$ALLOW_MISSING" --markdown | tee comment.md "$GITHUB_STEP_SUMMARY"
      - name: Comment
        # A fork's token cannot comment. The job's summary has the same text.
        if: ${{ !cancelled() && hashFiles('comment.md') != '' && !github.event.pull_request.head.repo.fork }}
        env:
          GH_TOKEN: ${{ github.token }}
          ISSUES: repos/${{ github.repository }}/issues
          NUMBER: ${{ github.event.pull_request.number }}
          # Every workflow comments as the same bot, so this line tells which comment is ours.
          MARK: <!-- citetrap -->
        run: |
          { echo "$MARK"; cat comment.md; } > marked.md
          ours=$(gh api "$ISSUES/$NUMBER/comments" --paginate \
            --jq '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id' | tail -n 1)
          if [ -n "$ours" ]; then
            gh api --silent --method PATCH "$ISSUES/comments/$ours" --field body=@marked.md
          else
            gh api --silent "$ISSUES/$NUMBER/comments" --field body=@marked.md
          fi
