// The bar above simcord's page: the rooms, who you are, and the guide. It acts through simcord's own controls.
const $ = (id) => document.getElementById(id);
const POLL_MS = 400;
const STOPPED = "Practice has stopped. Run “warturn practice” again, and open the address that it prints.";
const NO_KEY = "Open the whole address that “warturn practice” printed, with the part after the #.";

let shown = null;
let scrolledTo = null;
let moves = 0;
let moving = 0;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Wait for simcord, which drops input while it is busy. */
async function idle() {
  while (!window.simcordPreview.ready) await pause(30);
}

/** Do something through simcord, with the guide's button off until the guide has caught up. */
async function move(act) {
  moving += 1;
  $("next").disabled = true;
  await idle();
  act();
  await idle();
  moving -= 1;
  moves += 1;
  await update();
}

function go({ person, dms }) {
  shown.place = { person, dms };
  return move(() => {
    scrolledTo = null;
    const picker = $("viewer-picker");
    picker.replaceChildren(new Option("", `${person}/${dms ? "dms" : "war-room"}`));
    picker.dispatchEvent(new Event("change"));
  });
}

function send(text) {
  return move(() => {
    const box = $("channel-composer-input");
    box.value = text;
    box.dispatchEvent(new Event("input"));
    $("channel-composer").requestSubmit();
  });
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function say({ text, button }) {
  write($("step"), text);
  write($("next"), button ?? "");
  $("next").hidden = !button;
  $("next").disabled = false;
}

function show(guide) {
  if (!shown) $("person").replaceChildren(...guide.people.map((name) => new Option(name)));
  shown = guide;
  if ($("person").value !== guide.place.person) $("person").value = guide.place.person;
  for (const [room, count] of Object.entries(guide.unread)) {
    $(room).setAttribute("aria-current", guide.place.dms === (room === "dms"));
    write($(room).querySelector(".unread"), count ? String(count) : "");
  }
  say(guide.step);
  // A report is longer than a phone's screen, so start at its top.
  const firstNew = document.querySelector(`#channel-message-list > [data-message-id="${guide.firstNew}"]`);
  if (firstNew && scrolledTo !== guide.firstNew && window.simcordPreview.ready) {
    scrolledTo = guide.firstNew;
    firstNew.scrollIntoView();
  }
}

async function update() {
  const { contextId, lastAction, diagnostics, pendingAction } = window.simcordPreview ?? {};
  if (!contextId) {
    if (diagnostics?.some(({ code }) => ["missing-capability", "bootstrap-failed"].includes(code))) say({ text: NO_KEY });
    return;
  }
  const asked = moves;
  const headers = { "X-Simcord-Capability": location.hash.slice(1), "X-Simcord-Context": contextId };
  const response = await fetch("/api/guide", { headers }).catch(() => null);
  // simcord forgets a tab that has slept for ten minutes.
  if (response?.status === 410) return location.reload();
  if (!response?.ok) return say({ text: STOPPED });
  const guide = await response.json();
  if (moving || asked !== moves || pendingAction || window.simcordPreview.pendingAction) return;
  $("trouble").hidden = !lastAction || (!lastAction.rejected && lastAction.settlement === "settled");
  show(guide);
}

$("war-room").onclick = () => shown && go({ ...shown.place, dms: false });
$("dms").onclick = () => shown && go({ ...shown.place, dms: true });
$("person").onchange = () => go({ ...shown.place, person: $("person").value });
$("more").onclick = () => $("ideas").showModal();
$("next").onclick = () => {
  if (shown.step.send) send(shown.step.send);
  else if (shown.step.go) go(shown.step.go);
  else $("ideas").showModal();
};

for (;;) {
  await update().catch(console.error);
  await pause(POLL_MS);
}
