// Starts dado and its peers on loopback, each as one process with one thread for its sockets.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { freePort, isListening } from "../../support/ports.mjs";
import { binary, cleanEnvironment } from "../../support/server.mjs";

const START_TIMEOUT_MS = 30000;
const LONGEST_FIXED_REPLY = 4000;

const folder = mkdtempSync(path.join(tmpdir(), "dado-bench-"));
const running = new Set();
process.once("SIGINT", () => process.exit(130));
process.once("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(folder, { recursive: true });
});

/** Its output goes to a file, as a service's log would. */
async function launch(port, [program, ...args], env = {}) {
  const logFile = path.join(folder, `${port}.log`);
  const log = openSync(logFile, "w");
  const child = spawn(program, args, {
    // Debian keeps nginx out of a user's PATH.
    env: { ...cleanEnvironment(), PATH: `${process.env.PATH}:/usr/sbin`, ...env },
    stdio: ["ignore", log, "inherit"],
  });
  closeSync(log);
  await once(child, "spawn");
  running.add(child);
  const exited = once(child, "exit").then(() => running.delete(child));

  for (const deadline = Date.now() + START_TIMEOUT_MS; !(await isListening(port)); await sleep(5)) {
    if (!running.has(child) || Date.now() > deadline) throw new Error(`${program} did not start`);
  }
  async function stop() {
    child.kill("SIGTERM");
    await exited;
    rmSync(logFile);
  }
  return { url: `http://127.0.0.1:${port}`, port, child, stop };
}

/** An empty setting means dado's default. */
export async function startDado(env = {}, program = binary) {
  const port = await freePort();
  return launch(port, [program], { DADO_PORT: port, DADO_THREADS: "1", DADO_LOG: "off", ...env });
}

/** nginx's configuration can't hold a long body. That comes from a file, which is kept open. */
function replyWith(body, port) {
  if (body.length < LONGEST_FIXED_REPLY) return `return 200 '${body.replace(/['\\]/g, "\\$&")}';`;
  writeFileSync(path.join(folder, `${port}.body`), body);
  return `root ${folder}; open_file_cache max=1; sendfile on; tcp_nopush on;
    rewrite ^ /${port}.body break;`;
}

/** Answers every request with the same body, and logs nothing. */
export async function startNginx(body) {
  const port = await freePort();
  const config = path.join(folder, `${port}.conf`);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    config,
    `daemon off; master_process off; pid ${port}.pid; error_log stderr;
    events { worker_connections 1024; }
    http {
      ${scratch.map((name) => `${name}_temp_path ${folder};`).join(" ")}
      access_log off; keepalive_requests 1000000000; default_type application/json;
      server { listen 127.0.0.1:${port}; ${replyWith(body, port)} }
    }`,
  );
  return launch(port, ["nginx", "-p", folder, "-c", config, "-e", "stderr"]);
}

export async function startNodeRoller() {
  const port = await freePort();
  const script = fileURLToPath(new URL("node-roller.mjs", import.meta.url));
  return launch(port, [process.execPath, script, port]);
}

export async function startDiscarder(program) {
  const port = await freePort();
  return launch(port, [program, port]);
}

export const stopAll = (servers) => Promise.all(servers.map((server) => server.stop()));
