// What each formula's odds cost as a whole request, over what they cost in another build.
// Usage: node compare.mjs BINARY [FORMULA...]
import { atMost, duration, figure, median, medianRatio, report } from "../report.mjs";
import { EVERYDAY, HARD, requestFor } from "./formula-cases.mjs";
import { costAlone, inRounds } from "./load.mjs";
import { startDado, stopAll } from "./servers.mjs";

const ROUNDS = 31;
const ROUND_SECONDS = 0.01;
const TARGET = 1.1;

const [binary, ...chosen] = process.argv.slice(2);
const formulas = chosen.length > 0 ? chosen : [...EVERYDAY, ...HARD].map(([formula]) => formula);
const servers = [await startDado(), await startDado({}, binary)];

const rows = [];
for (const formula of formulas) {
  const request = requestFor(formula);
  if (!(await fetch(servers[1].url + request.path)).ok) continue;
  const [ours, theirs] = await inRounds(
    async () => [
      await costAlone(servers[0], request, ROUND_SECONDS),
      await costAlone(servers[1], request, ROUND_SECONDS),
    ],
    ROUNDS,
  );
  const ratio = medianRatio(ours, theirs);
  rows.push([`\`${formula}\``, duration(median(ours)), figure(ratio), atMost(ratio, TARGET)]);
}
report("Formulas that both builds answer", ["Formula", "dado", "Ratio", "Target"], rows);
await stopAll(servers);
