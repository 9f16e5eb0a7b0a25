#!/usr/bin/env bash
# Runs the benchmark against a real server and a real small model: llama.cpp and SmolLM2.
# Needs Go, Python 3 and micromamba. The first use downloads about 1 GB.
#
#   scripts/real-server.sh [FLAGS OF citetrap run]
#
# MODEL is a SmolLM2 repository, WORK holds the downloads, and THREADS is the server's.
# Other settings of the server go in its own LLAMA_ARG_* variables.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
model=${MODEL:-HuggingFaceTB/SmolLM2-135M-Instruct}
name=${model##*/}
work=${WORK:-${XDG_CACHE_HOME:-$HOME/.cache}/citetrap-real-server}
mkdir -p "$work"

if [ ! -x "$work/env/bin/llama-server" ]; then
  micromamba create --yes --quiet --prefix "$work/env" --channel conda-forge 'llama.cpp=9222=cpu*'
fi
if [ ! -f "$work/$name.gguf" ]; then
  python3 -m venv "$work/python"
  "$work/python/bin/pip" install --quiet gguf==0.19.0 huggingface_hub ml_dtypes safetensors
  "$work/python/bin/python" "$root/scripts/to_gguf.py" "$model" "$work/$name.gguf"
fi
go build -C "$root" -o "$work/citetrap" ./cmd/citetrap

port=${PORT:-18431}
"$work/env/bin/llama-server" --model "$work/$name.gguf" --alias "$name" --host 127.0.0.1 --port "$port" \
  --ctx-size 8192 --parallel 1 --threads "${THREADS:--1}" >"$work/server.log" 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null || true' EXIT
# The log, unlike a probe of the port, cannot be answered by some other server.
until grep -q 'server is listening' "$work/server.log"; do
  if ! kill -0 "$server" 2>/dev/null; then
    tail "$work/server.log" >&2
    exit 1
  fi
  sleep 0.2
done

"$work/citetrap" run --model "$name" --base-url "http://127.0.0.1:$port/v1" \
  --limit 30 --concurrency 1 --max-tokens 256 "$@"
