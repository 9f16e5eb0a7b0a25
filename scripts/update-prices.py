#!/usr/bin/env python3
"""Rewrites data/prices.jsonl from the model table in LiteLLM's newest wheel. It needs pip."""

import datetime
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

# LiteLLM's name for each hosted provider of data/providers.yaml.
PROVIDERS = {name: name for name in "openai anthropic gemini deepseek openrouter groq mistral xai".split()}
PROVIDERS["together_ai"] = "together"
RATES = {
    "input": "input_cost_per_token",
    "output": "output_cost_per_token",
    "cached": "cache_read_input_token_cost",
    "cache_write": "cache_creation_input_token_cost",
}
# Models that LiteLLM's wheel still lacks, and that their maker's price list gives at the rates of another.
SAME_RATES = {"anthropic/claude-opus-5-6": "anthropic/claude-opus-5-5", "anthropic/claude-sonnet-5-6": "anthropic/claude-sonnet-5-5"}
SERVICE_TIERS = ("flex", "priority", "ultrafast")
TIER = re.compile(r"input_cost_per_token(_above_(\d+)k_tokens)")


def rates(entry: dict[str, Any], suffix: str = "") -> dict[str, Any]:
    """Dollars for a million tokens. A zero is left out, since the table also writes it for "not known"."""
    return {ours: round(entry[theirs + suffix] * 1e6, 6) for ours, theirs in RATES.items() if entry.get(theirs + suffix)}


def multipliers(entry: dict[str, Any]) -> dict[str, float]:
    """What each service tier, speed and region multiplies a call's cost by."""
    found = {name: entry["provider_specific_entry"][name] for name in ("fast", "us") if name in entry.get("provider_specific_entry", {})}
    for tier in SERVICE_TIERS:
        if ratios := [rate / rates(entry)[name] for name, rate in rates(entry, "_" + tier).items() if name in ("input", "output")]:
            found[tier] = round(max(ratios), 3)
    return found


def row(model: str, entry: dict[str, Any]) -> dict[str, Any]:
    price = rates(entry)
    for tier in filter(None, map(TIER.fullmatch, entry)):
        if long := rates(entry, tier[1]):
            price |= {"long_above": int(tier[2]) * 1000, "long": {"output": price.get("output")} | long}
    fields = {
        "model": model,
        "price": price if "input" in price and "output" in price else None,
        "multipliers": multipliers(entry),
        "max_output": entry.get("max_output_tokens"),
        "shutdown": entry.get("deprecation_date"),
    }
    return {key: value for key, value in fields.items() if value}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:", "-d", folder, "litellm"], check=True)
        path = next(Path(folder).glob("*.whl"))
        with zipfile.ZipFile(path) as wheel:
            table = json.loads(wheel.read("litellm/model_prices_and_context_window_backup.json"))
            licence = wheel.read(next(name for name in wheel.namelist() if name.endswith("dist-info/licenses/LICENSE"))).decode()
    rows = {}
    # A model may be listed with and without its provider; the former wins.
    for key in sorted(table, key=lambda key: "/" in key):
        entry = table[key]
        provider = entry.get("litellm_provider")
        if provider in PROVIDERS and entry.get("mode") in ("chat", "responses"):
            model = PROVIDERS[provider] + "/" + key.removeprefix(provider + "/")
            rows[model] = row(model, entry)
    for model, same in SAME_RATES.items():
        rows.setdefault(model, rows[same] | {"model": model, "shutdown": None})
        rows[model] = {key: value for key, value in rows[model].items() if value}
    lines = [{"source": "LiteLLM " + path.name.split("-")[1], "date": datetime.date.today().isoformat()}]
    lines += [rows[model] for model in sorted(rows) if len(rows[model]) > 1]
    data = Path(__file__).resolve().parent.parent / "data"
    (data / "prices.jsonl").write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))
    (data / "prices.LICENSE").write_text("prices.jsonl is drawn from LiteLLM's model table.\n\n" + licence[licence.index("MIT License") :])


if __name__ == "__main__":
    main()
