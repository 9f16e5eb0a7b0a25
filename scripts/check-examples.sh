#!/usr/bin/env bash
# Runs examples/ci in the real tools, on a sound pipeline and on a faulty one, and compiles the LaTeX tables.
# It needs actionlint, pytest, promptfoo (see install-peers.sh) and pdflatex on PATH.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go -C "$root" build -o "$work/bin/" ./cmd/citetrap
cd "$work"
export PATH="$work/bin:$PATH" CITETRAP_JUDGE=text
export PROMPTFOO_CONFIG_DIR="$work/promptfoo" PROMPTFOO_DISABLE_TELEMETRY=1 PROMPTFOO_DISABLE_UPDATE=1

# expect CODE TEXT COMMAND... wants the command to exit with the code, and to print the text.
expect() {
	local code=0
	"${@:3}" >log 2>&1 || code=$?
	if [ "$code" != "$1" ] || ! grep -q -- "$2" log; then
		cat log
		echo "FAILED with exit code $code: ${*:3}"
		exit 1
	fi
	echo "ok, exit code $code: ${*:3}"
}

cp -r "$root/examples/ci" base
cp -r base faulty
sed -i.bak 's/1821 \[1\]/1821 [7]/' faulty/pipeline.py
sed -i.bak 's/1821 \[1\]/1912 [1]/' faulty/promptfooconfig.yaml

actionlint base/workflow.yml
sed -n '/- name: Comment/q;/run: |/,${/^          /p;}' base/workflow.yml >step.sh
pull_request() {
	rm -rf change runs
	cp -r "$1" change
	ALLOW_MISSING=false GITHUB_STEP_SUMMARY=summary.md bash -eo pipefail step.sh
}
expect 0 'The gate passes' pull_request base
expect 1 'When was Orlen Mill built.*invented' pull_request faulty

expect 0 '2 passed' pytest -q base
expect 1 'invented: no passage has the id 7' pytest -q faulty

expect 0 'PASS' promptfoo eval --no-cache -c base/promptfooconfig.yaml
expect 100 '1 failed' promptfoo eval --no-cache -c faulty/promptfooconfig.yaml -o results.json
expect 0 'contradicted: ' cat results.json

for searches in 1 2; do
	citetrap run --model builtin/reader --corpus fiction --limit 10 --trials 2 --max-searches "$searches" --out "board/$searches"' [a]_#$%&~^\{<é模' >log 2>&1
done
citetrap leaderboard board --format latex >tables.tex
citetrap leaderboard board --format latex --across max-searches >>tables.tex
expect 0 'Output written' pdflatex -halt-on-error '\documentclass{article}\begin{document}\input{tables}\end{document}'
