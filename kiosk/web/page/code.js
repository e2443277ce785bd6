// The page that asks for the event's short code.
import "./identity.js";
import { post } from "./post.js";

document.getElementById("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { refusal } = await post("/api/code", document.getElementById("code").value);
  if (refusal) document.getElementById("refusal").textContent = refusal;
  else location.replace(location.pathname);
});
