#!/usr/bin/env node
// @ts-check
// How many problems of a labelled file `mokumado tsumego` solves on one thread, and proves.
//
//   scripts/tsumego.mjs ENGINE tsumego.jsonl [FLAG...]
//
// Without flags it measures by the clock, at 2 and at 20 seconds a problem, which needs an idle core.
// Each line of the file has id, theme, size, to_play, and the vertices black, white and good.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * @typedef {{id: string, theme: string, size: number, to_play: string, black: string[], white: string[], good: string[]}} Problem
 * @typedef {{move?: string, proven?: boolean, result?: string, error?: string}} Answer
 */

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/** @type {(text: string) => any[]} */
const jsonLines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));

/** @type {(problem: Problem) => string} */
function sgf({ size, to_play, black, white }) {
  /** @type {(vertex: string) => string} */
  const value = (vertex) =>
    `[${String.fromCharCode(97 + COLUMNS.indexOf(vertex[0]), 97 + size - Number(vertex.slice(1)))}]`;
  return `(;SZ[${size}]PL[${to_play}]AB${black.map(value).join("")}AW${white.map(value).join("")})\n`;
}

/** @type {(problems: Problem[], answers: Answer[]) => void} */
function report(problems, answers) {
  const rows = problems.map((problem, index) => {
    const answer = answers[index];
    return { ...problem, ...answer, isRight: problem.good.includes(answer.move ?? "") };
  });
  for (const { id, move, good, result, error, proven } of rows.filter((row) => !row.isRight)) {
    console.log(`  ${id}: ${error ?? `${move}, ${result}`}${proven ? " (proven)" : ""}; published ${good.join(" ")}`);
  }
  for (const theme of [...new Set(rows.map((row) => row.theme)), "all"]) {
    const part = rows.filter((row) => theme === "all" || row.theme === theme);
    const [right, proven] = [part.filter((row) => row.isRight), part.filter((row) => row.proven)];
    console.log(`${theme}: ${right.length} of ${part.length} right, ${proven.length} proven`);
  }
}

const [engine, file, ...flags] = process.argv.slice(2);
if (!file) {
  console.error("usage: scripts/tsumego.mjs ENGINE tsumego.jsonl [FLAG...]");
  process.exit(2);
}
/** @type {Problem[]} */
const problems = jsonLines(readFileSync(file, "utf8"));
const folder = mkdtempSync(join(tmpdir(), "tsumego-"));
try {
  const collection = join(folder, "problems.sgf");
  writeFileSync(collection, problems.map(sgf).join(""));
  for (const budget of flags.length > 0 ? [flags] : [["--seconds", "2"], ["--seconds", "20"]]) {
    console.log(budget.join(" "));
    const command = ["tsumego", collection, "--json", "--threads", "1", ...budget];
    const run = spawnSync(engine, command, { encoding: "utf8", maxBuffer: Infinity });
    if (!run.stdout) throw run.error ?? new Error(run.stderr);
    report(problems, jsonLines(run.stdout));
  }
} finally {
  rmSync(folder, { recursive: true });
}
