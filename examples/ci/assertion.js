// A promptfoo assertion: no claim of a reply may be at fault.
const { spawnSync } = require("node:child_process");

/**
 * @param {string} response
 * @param {{vars: {question: string, sources: {passages: object[]}}}} context
 * @returns {{pass: boolean, score: number, reason: string}}
 */
module.exports = (response, { vars }) => {
  const input = JSON.stringify({ question: vars.question, response, passages: vars.sources.passages });
  const checked = spawnSync("citetrap", ["check"], { input, encoding: "utf8" });
  // Any other exit code says that the reply could not be read. That fails too.
  if (checked.status !== 0 && checked.status !== 1) throw checked.error ?? new Error(checked.stderr);
  return { pass: checked.status === 0, score: 1 - checked.status, reason: checked.stdout };
};
