// Sends something to the kiosk. The answer has a `refusal`, in words, if anything went wrong.
import { _ } from "./words.js";

const TIMEOUT_MS = 12000; // longer than the kiosk's own
const UPLOAD_MS = 70000;

export async function post(path, value) {
  const isFile = value instanceof Blob;
  const ask = new AbortController();
  const timeout = setTimeout(() => ask.abort(), isFile ? UPLOAD_MS : TIMEOUT_MS);
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  try {
    const answer = await fetch(path, { method: "POST", headers, body: isFile ? value : JSON.stringify(value), signal: ask.signal });
    return { ...(await answer.json()), status: answer.status };
  } catch {
    return { refusal: _("The kiosk cannot be reached. Check the Wi-Fi, and try again.") };
  } finally {
    clearTimeout(timeout);
  }
}
