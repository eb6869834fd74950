// Shows the HTML that Python draws, and sends back what the learner does. It holds no rule.

const PATIENCE_MS = 3000;
// Sooner than this, a second press is a slip of the finger: nobody has read the next question yet.
const BOUNCE_MS = 300;
const PART_BYTES = 1e6, LARGEST_UPLOAD = 300e6;
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// Changes only what differs: quicker than replacing it all, and a screen reader keeps its place.
function patch(old, fresh) {
  const nodes = [...fresh.childNodes];
  while (old.childNodes.length > nodes.length) old.lastChild.remove();
  nodes.forEach((node, place) => {
    const twin = old.childNodes[place];
    if (!twin) return old.append(node);
    // What is half typed in a box stays, unless Python has something new to put there.
    if (node.type === "text" && twin.value !== twin.defaultValue && twin.isEqualNode(node)) return;
    // An element is replaced to play its animation again, or to show a new value.
    const remade = node.matches?.(".bl-dealt, .bl-tens, .bl-clock *, input");
    if (remade || twin.nodeName !== node.nodeName || !node.attributes) {
      if (remade || !twin.isEqualNode(node)) twin.replaceWith(node);
      return;
    }
    for (const name of twin.getAttributeNames()) node.hasAttribute(name) || twin.removeAttribute(name);
    for (const { name, value } of node.attributes) {
      if (twin.getAttribute(name) !== value) twin.setAttribute(name, value);
    }
    if (!twin.isEqualNode(node) || node.querySelector(".bl-dealt, .bl-clock, input")) patch(twin, node);
  });
}

// Only the paper is printed: a copy of it stands in for the whole page.
function layOutToPrint(paper) {
  document.querySelector(".bl-printing")?.remove();
  const sheet = Object.assign(document.createElement("div"), { className: "bl-panel bl-printing" });
  sheet.append(paper.cloneNode(true));
  document.body.append(sheet);
}

function render({ model, el, signal }) {
  el.innerHTML = `<div class="bl-view bl-panel" tabindex="0" role="group"
      data-lm-suppress-shortcuts="true">
    <div class="bl-frame"></div>
    <div class="bl-problem" role="alert" hidden></div>
    <div class="bl-aloud" role="status" aria-live="polite"></div></div>`;
  const view = el.firstElementChild;
  const [frame, stalled, aloud] = view.children;
  let question, led, unsure, askedAt = null, shownAt = 0, waiting = null, deadline = null, lastAnswer = {};

  const identity = (node) => node && `${node.tagName} ${node.name} ${node.dataset.do} ${node.dataset.value}`;
  const controls = () => [...frame.querySelectorAll("button, input, a")];

  // On a touch screen, focusing a box would raise a keyboard over the chips.
  const touch = matchMedia("(pointer: coarse)").matches;
  const onward = () => frame.querySelector(touch ? ".bl-onward:not(input)" : ".bl-onward");

  // Python keeps the time. This only shows it running down, and says when to look again.
  function tick() {
    const timer = frame.querySelector("[data-left]");
    if (!timer) return;
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (!left && waiting === null) send("refresh", "", { timeStamp: 0 });
  }

  function draw() {
    const { html, said, title, turn, place, bookmark } = model.get("frame");
    const focused = view.contains(document.activeElement) ? document.activeElement : null;
    const wasOn = identity(focused);
    const diagnosed = frame.querySelector(".bl-diagnosis");
    clearTimeout(waiting);
    waiting = null;
    stalled.hidden = true;
    patch(frame, Object.assign(document.createElement("template"), { innerHTML: html }).content);
    deadline = Date.now() + 1000 * frame.querySelector("[data-left]")?.dataset.left;
    if (deadline > Date.now()) tick();
    if (said) aloud.textContent = said;
    if (title) view.setAttribute("aria-label", title);
    // Replacing the focused element drops focus, and with it the guard on JupyterLab's shortcuts.
    const asked = frame.querySelector("[data-question]")?.dataset.question;
    if (focused) {
      const twin = asked === question ? controls().find((node) => identity(node) === wasOn) : null;
      const next = onward() ?? twin ?? view;
      next.focus({ preventScroll: true });
      next.setSelectionRange?.(next.value.length, next.value.length);
      const news = frame.querySelector(".bl-problem") ?? (diagnosed ? null : frame.querySelector(".bl-diagnosis p"));
      const exam = frame.querySelector(".bl-exam");
      (exam ?? news ?? frame.querySelector(".bl-tools"))?.scrollIntoView({ block: deadline ? "start" : "nearest" });
    }
    if (asked !== question) {
      [question, shownAt, unsure] = [asked, performance.now(), false];
      // A question is timed only if the learner was here from when it appeared until the answer.
      askedAt = focused && document.hasFocus() && !document.hidden ? performance.now() : null;
    }
    view.classList.toggle("bl-timing", askedAt !== null);
    // A bookmark outlasts the kernel and the tab, and a new view is told of it.
    if (place && turn) bookmark ? localStorage.setItem(place, bookmark) : localStorage.removeItem(place);
    else if (place && localStorage.getItem(place)) model.send({ do: "resume", value: localStorage.getItem(place) });
    // A widget that is the whole point of its page takes the keys at once.
    if (!led && (led = frame.querySelector(".bl-lead")) && !focused) setTimeout(takeKeys, 100);
    frame.querySelector(".bl-follow")?.click();
    // Python asks for a second turn when part of the view is slow to draw.
    const later = frame.querySelector("[data-then]");
    if (later) model.send({ do: later.dataset.then, value: later.dataset.turn ?? "" });
  }

  function takeKeys() {
    (onward() ?? view).focus({ preventScroll: true });
    frame.querySelector(".bl-tools")?.scrollIntoView({ block: "nearest" });
  }

  function notice(words, urgent = true) {
    Object.assign(stalled, { textContent: words, hidden: false });
    if (urgent) stalled.scrollIntoView({ block: "nearest" });
  }

  function doubled(event) {
    const twice = (event.key ?? event.type) === lastAnswer.how && event.timeStamp - lastAnswer.at < BOUNCE_MS;
    if (twice && deadline) notice("That was pressed twice, and counted once.", false);
    return twice;
  }

  function send(action, value, event) {
    if (action === "answer") {
      const tooSoon = frame.querySelector(".bl-clock") && event.timeStamp - shownAt < BOUNCE_MS;
      if (waiting !== null || tooSoon || (deadline && doubled(event))) return;
      lastAnswer = { how: event.key ?? event.type, at: event.timeStamp };
    }
    if (action === "fullscreen") {
      takeKeys(); // Or the next Space would press this button again.
      return document.fullscreenElement ? document.exitFullscreen() : view.requestFullscreen();
    }
    if (action === "print") {
      layOutToPrint(frame.querySelector(".bl-paper"));
      return window.print();
    }
    const seconds = askedAt === null ? null : Math.max(0, event.timeStamp - askedAt) / 1000;
    clearTimeout(waiting);
    const cure = document.body.matches(".bl-app") ? "reload the page" : "press Start at the top of the page";
    waiting = setTimeout(notice, PATIENCE_MS, `No reply yet. If none comes, ${cure}. If the course has been stopped, open it again first.`);
    // What has been typed goes too, so that pressing a button beside a box never loses it.
    const boxes = [...frame.querySelectorAll("input[name]")].filter((box) => box.value !== box.defaultValue);
    const typed = Object.fromEntries(boxes.map((box) => [box.name, (box.defaultValue = box.value)]));
    model.send({ do: action, value, seconds, typed });
  }

  function press(button, event) {
    // While a reply is on its way the page is out of date, so Python decides what is allowed.
    if (button.getAttribute("aria-disabled") === "true" && waiting === null) return;
    send(button.dataset.do, button.dataset.value, event);
  }

  function moveInChart(square, [down, across]) {
    const row = square.closest("tbody").rows[square.parentElement.sectionRowIndex + down];
    row?.cells[square.cellIndex + across]?.querySelector("button")?.focus();
  }

  function leave() {
    askedAt = null;
    view.classList.remove("bl-timing");
  }

  view.addEventListener("click", (event) => {
    if (event.target.closest("[data-commandlinker-command]")) {
      event.stopPropagation();
      return view.dispatchEvent(new Event("bl-start", { bubbles: true }));
    }
    const button = event.target.closest("button[data-do]");
    if (!button) return;
    button.focus({ preventScroll: true }); // Safari does not focus a button when it is clicked.
    // The second half of a double click must not land on whatever has replaced the button.
    if (event.detail < 2 || deadline || !button.matches(".bl-choice")) press(button, event);
  });
  view.addEventListener("submit", (event) => {
    event.preventDefault();
    // The dropped key may have been a quick dealer's first digit, and their answer is final.
    if (unsure && deadline) {
      unsure = false;
      return notice("A key came twice. Check the amount, then press Enter again.");
    }
    send(event.target.dataset.do, event.target.querySelector("input").value, event);
  });
  // Jupyter drops a connection that is sent one large message, so a file goes in parts.
  view.addEventListener("change", async ({ target }) => {
    if (target.type !== "file") return;
    const huge = [...target.files].find((file) => file.size > LARGEST_UPLOAD);
    if (huge) return notice(`Nothing was added: ${huge.name} is over the limit of 300 MB.`);
    notice("Working…", false);
    for (const file of [...target.files]) {
      for (let at = 0; at < file.size; at += PART_BYTES) {
        model.send({}, undefined, [await file.slice(at, at + PART_BYTES).arrayBuffer()]);
      }
      model.send({ do: target.dataset.do, value: file.name });
    }
    if (target.multiple) model.send({ do: "uploaded" });
  });
  model.on("msg:custom", ({ download }, [content]) => {
    if (waiting === null) return; // Another tab on the same kernel asked for it.
    const href = URL.createObjectURL(new Blob([content]));
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  view.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    event.stopPropagation();
    const key = event.key === " " ? "Space" : event.key;
    const square = event.target.closest(".bl-chart td, .bl-chart th");
    const shortcut = event.target.inputMode === "decimal" && !event.target.value && /^[a-z]$/i.test(key);
    // A key pressed twice to choose a seat must not become the start of its payout.
    if (event.target.matches("input") && !event.target.value && doubled(event)) {
      unsure = true;
      return event.preventDefault();
    }
    if (event.target.matches("input") && !shortcut) return;
    if (square && key in ARROWS) {
      event.preventDefault();
      return moveInChart(square, ARROWS[key]);
    }
    if (event.target.matches("button, a") && ["Enter", "Space"].includes(key)) return;
    const button = controls().find((node) =>
      node.getAttribute("aria-keyshortcuts")?.toLowerCase().split(" ").includes(key.toLowerCase()),
    );
    if (button || key === "Space") event.preventDefault();
    if (button && !event.repeat) press(button, event);
  });
  // Looked at a moment later, because redrawing moves the focus within the view.
  view.addEventListener("focusout", () =>
    setTimeout(() => view.contains(document.activeElement) || leave()),
  );
  window.addEventListener("blur", leave, { signal });
  document.addEventListener("visibilitychange", leave, { signal });
  view.addEventListener("bl-shown", () => model.get("frame").live && model.send({ do: "refresh" }));
  const ticking = setInterval(tick, 500);
  signal.addEventListener("abort", () => clearInterval(ticking));
  window.addEventListener("beforeprint", () => {
    const paper = frame.querySelector(":scope > .bl-paper");
    if (paper?.checkVisibility({ visibilityProperty: true }) && !document.querySelector(".bl-printing")) layOutToPrint(paper);
  }, { signal });
  window.addEventListener("afterprint", () => document.querySelector(".bl-printing")?.remove(), { signal });
  model.on("change:frame", draw);
  draw();
  // Cards wait to be dealt until someone can see them.
  const watch = (seen) => view.classList.toggle("bl-unseen", !seen.at(-1).isIntersecting);
  new IntersectionObserver(watch, { rootMargin: "0px 0px -160px" }).observe(view);
}

export default { render };
