// Formulas' odds as whole requests: beside icepool, beside nginx's fixed reply, and as hordes and loops grow.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

import { atLeast, atMost, duration, figure, median, medianRatio, report } from "../report.mjs";
import { EVERYDAY, GOBLIN, HARD, requestFor } from "./formula-cases.mjs";
import { ask, costAlone, inRounds } from "./load.mjs";
import { startDado, startNginx } from "./servers.mjs";

const ROUNDS = 3;
const ROUND_SECONDS = 0.05;
const ICEPOOL_TARGET = 30;
const ICEPOOL_IS_SLOW = 0.02;
const NGINX_TARGET = 100;

// Each run is a process of its own, as icepool caches. Starting it is not counted.
const ICEPOOL = `
import json, sys, time
from icepool import Deck, Die, Pool, Vector, d, highest, lowest, multiset_function

def attack(bonus, ac, dice, flat, roll=d(20), crit=20):
    hit, critical = dice + flat, 2 @ dice + flat
    return roll.map(lambda r: 0 if r == 1 else critical if r >= crit
                    else (bonus + r >= ac).if_else(hit, 0))

def rounds_to_drop(hp, damage):
    return Die([(hp, 0)]).map(lambda s, x: (max(s[0] - x, 0), s[1] + 1) if s[0] else s,
                              damage, star=False, repeat=20).marginals[1]

def horde(count, one, needed):
    hit, sums = one.reroll([0], depth='inf').simplify(), [Die([0])]
    for _ in range(count):
        sums.append(sums[-1] + hit)
    return (count @ (one > 0).simplify()).map(lambda hits: sums[hits] if hits >= needed else 0)

def slain(blows, damage, wounds, models):
    lost = [Die([0])]
    for _ in range(blows.max_outcome()):
        lost.append(lost[-1].map(lambda n, x: min(n + min(x, wounds - n % wounds), wounds * models), damage))
    return blows.map(lambda n: lost[n] // wounds)

@multiset_function
def clash(a, b):
    return a.sort_pair('>', b, extra='drop').size(), b.sort_pair('>', a, extra='drop').size()

start = time.process_time()
die = eval(sys.argv[1])
seconds = time.process_time() - start
key = lambda x: ",".join(str(int(v)) for v in (x if hasattr(x, "__len__") else [x]))
print(json.dumps([seconds, [[key(x), n / die.denominator()] for x, n in die.items()]]))
`;

const hasIcepool = spawnSync("python3", ["-c", "import icepool"]).status === 0;

/** Its CPU seconds, if it gives dado's odds. */
function timeIcepool(program, outcomes) {
  const run = spawnSync("python3", ["-c", ICEPOOL, program], { encoding: "utf8" });
  assert.equal(run.status, 0, run.stderr);
  const [seconds, pairs] = JSON.parse(run.stdout);
  const theirs = new Map(pairs);
  for (const { total, values, probability } of outcomes) {
    const key = String(values ? Object.values(values) : total);
    assert.ok(Math.abs(probability - (theirs.get(key) ?? 0)) < 1e-10, `${program} at ${key}`);
  }
  return seconds;
}

const dado = await startDado();
const nginx = await startNginx(await ask(dado, requestFor("1d6")));

async function measure(entry) {
  const [formula, program] = entry;
  const request = requestFor(formula);
  const { outcomes } = JSON.parse(await ask(dado, request));
  const [ours, fixed, theirs] = await inRounds(
    async () => [
      await costAlone(dado, request, ROUND_SECONDS),
      await costAlone(nginx, request, ROUND_SECONDS),
      hasIcepool ? timeIcepool(program, outcomes) : NaN,
    ],
    ROUNDS,
  );
  const replies = medianRatio(ours, fixed);
  const row = [`\`${formula}\``, duration(median(ours)), figure(replies)];
  row.push(EVERYDAY.includes(entry) ? atMost(replies, NGINX_TARGET) : "");
  if (!hasIcepool) return [...row, "", "", ""];
  const ratio = medianRatio(theirs, ours);
  const target = median(theirs) > ICEPOOL_IS_SLOW ? atLeast(ratio, ICEPOOL_TARGET) : "";
  return [...row, duration(median(theirs)), figure(ratio), target];
}

const rows = [];
for (const row of [...EVERYDAY, ...HARD]) rows.push(await measure(row));
report(
  "Formulas",
  ["Formula", "dado", "nginx replies", "Target", "icepool", "Ratio", "Target"],
  rows,
);
if (!hasIcepool)
  console.log("Skipped icepool: python3 can't import it. Run `pip install icepool`.\n");

const hordes = [];
for (const attacks of [20, 200, 2000]) {
  const request = requestFor(`repeat(${attacks}, ${GOBLIN})`);
  const totals = JSON.parse(await ask(dado, request)).outcomes.length;
  const [costs] = await inRounds(async () => [await costAlone(dado, request, ROUND_SECONDS)]);
  hordes.push([attacks, totals, duration(median(costs)), duration(median(costs) / totals)]);
}
report("A growing horde", ["Attacks", "Totals", "dado", "For each total"], hordes);

// # stands for the size. `steps` says how the states, times the turns that each is visited in, grow.
const LOOPS = [
  { usual: 30, steps: 10, formula: "let c = # while c > 0 and c < 3 * # do c + 1d{-1,1}; c" },
  {
    usual: 59,
    steps: 100,
    formula: `let s = (hp: #, n: 0) while s.hp > 0 do (hp: s.hp - repeat(6, ${GOBLIN}), n: s.n + 1); s.n`,
  },
  {
    usual: 10,
    steps: 100,
    formula: `let s = (a: #, b: #) while s.a > 0 and s.b > 0 do (a: s.a - ${GOBLIN}, b: s.b - ${GOBLIN}); s.a > 0`,
  },
  { usual: 30, steps: 100, formula: "slain(6 * #, 1d3, 6, #)" },
];
const loops = [];
for (const { usual, steps, formula } of LOOPS) {
  const requests = [usual, 10 * usual].map((size) => requestFor(formula.replaceAll("#", size)));
  const [small, large] = await inRounds(
    async () => [
      await costAlone(dado, requests[0], ROUND_SECONDS),
      await costAlone(dado, requests[1], ROUND_SECONDS),
    ],
    ROUNDS,
  );
  const factor = medianRatio(large, small);
  const times = [small, large].map(median).map(duration).join(" → ");
  loops.push([
    `\`${formula}\``,
    `${usual} → ${10 * usual}`,
    times,
    figure(factor),
    atMost(factor, steps),
  ]);
}
report("Growing loops", ["Formula", "#", "dado", "Factor", "States × turns"], loops);
await Promise.all([dado.stop(), nginx.stop()]);
