export function draw({ view }, send) {
  const button = document.createElement("button");
  button.className = "knocker";
  button.textContent = `Knock (${view.whispers.length} so far)`;
  button.onclick = () => send({ type: "WHISPER", word: "knock" });
  return button;
}
