// Talks to the HTTP API.

import { language, say } from "./page.js";

const LARGEST_FILE_MB = 16;

/** The server's "no": `kind`, `id`, `message`, `problem`, `field`, `file`, `line` and `needed`. */
export class Refusal extends Error {
  constructor(error) {
    super(error.message);
    Object.assign(this, { problem: error.message }, error);
  }
}

/** The response to a request, or throws a Refusal. With a `body` it is a POST. */
export async function request(path, { body, method, token, query, signal } = {}) {
  const address = new URL(path, location.origin);
  for (const [key, value] of Object.entries({ lang: language, ...query })) address.searchParams.set(key, value);
  const headers = {};
  if (body !== undefined) headers["Content-Type"] = "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  method ??= body === undefined ? "GET" : "POST";
  const offline = () => new Refusal({ kind: "offline", message: say("offline") });
  const response = await fetch(address, { method, headers, signal, body: JSON.stringify(body) }).catch((error) => {
    throw signal?.aborted ? error : offline();
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => null);
  throw refusal?.error ? new Refusal({ ...refusal.error, status: response.status }) : offline();
}

/** The same, for an answer in JSON. */
export async function ask(path, options) {
  return (await request(path, options)).json();
}

/** A file that the user chose, as the API takes it. It goes as bytes, since the server works out its encoding. */
export function upload(file) {
  return new Promise((resolve, reject) => {
    const refuse = (id) => reject(new Refusal({ message: say(id, { name: file.name, most: LARGEST_FILE_MB }) }));
    if (file.size > LARGEST_FILE_MB * 2 ** 20) return refuse("file_too_large");
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => refuse("file_unreadable");
    reader.readAsDataURL(file);
  });
}

/** Wraps `work` so that one call runs at a time. Calls that come meanwhile are answered by one more run. */
export function oneAtATime(work) {
  let running = null;
  let again = false;
  const run = async () => {
    try {
      do {
        again = false;
        await work();
      } while (again);
    } finally {
      running = null;
    }
  };
  return () => {
    again = true;
    return (running ??= run());
  };
}
