// Calls to the server. Paths are relative, so the page also works under a proxy's prefix.

const NOTICES = { 413: "tooLarge", 503: "busy" };

/** `key` names its words in words.js. */
export class Failure extends Error {
  constructor(key, detail) {
    super(key);
    this.notice = { key, detail, kind: "error" };
  }
}

export const health = () => call("health", {});

export function post(path, fields, signal) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(fields), signal });
}

export function readFile(file, signal) {
  const headers = { "X-File-Name": encodeURIComponent(file.name) };
  return call("text", { method: "POST", headers, body: file, signal });
}

/** Once its signal is aborted this never returns a reply, even one that has already arrived. */
async function call(path, options) {
  const response = await fetch(path, options).catch(() => null);
  const reply = await response?.json().catch(() => null);
  options.signal?.throwIfAborted();
  if (!response) throw new Failure("unreachable");
  if (response.ok && reply) return reply;
  throw new Failure(NOTICES[response.status] ?? "refused", reply?.detail ?? response.statusText);
}
