# What some models need, and their endpoints do not say. `model` is a pattern for any part of the
# name, in any letter case. `host` and `api` narrow a row. Every row that fits applies.

# Google's guide to Gemini 3 warns of loops below its default of 1.
- {model: 'gemini-([3-9]|\d\d|(flash|pro).*-latest)', no_temperature: true}
- {model: 'gemini-(3\.[6-9]-flash|3\.[5-9]-flash-lite)', no_temperature: true, ignores: [temperature]}
# Their model cards warn of endless repetition at 0, and advise 0.6.
- {model: 'qwen-?3|qwq|deepseek-r1', temperature: 0.6}
# DeepSeek's guide to its thinking mode, which is on in these.
- {model: 'reasoner|v4|flash|pro', host: api.deepseek.com, no_temperature: true, ignores: [temperature]}
# Anthropic's SDK has no temperature, and its current models refuse one, as do OpenAI's that reason.
- {model: 'claude|(^|/)(gpt-[5-9]|o[1-9]($|-))', no_temperature: true}
# Anthropic's page on its compatibility with OpenAI.
- {host: api.anthropic.com, api: chat, ignores: [reasoning-effort]}
# The migration guide to Claude Sonnet 5.5, which refuses "disabled".
- {model: 'claude-sonnet-5[-.]5', thinking_off: between_tools}
