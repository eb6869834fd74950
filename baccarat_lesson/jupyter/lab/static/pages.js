// Presents the course's notebooks as pages, and leaves other notebooks alone.

const PAGES_KEPT_OPEN = 4;

const codeCells = (notebook) => notebook.widgets.filter((cell) => cell.model.type === "code");
const ours = (cell) => cell.model.getMetadata("editable") === false;
const namesSample = (cell) => cell.model.sharedModel.getSource().includes("= my_sample(");
const exerciseIn = (cell) => cell?.model.getMetadata("baccarat_lesson")?.exercise;

// Outside an editor a single key cuts, adds or converts a cell. Give it to the widget in view.
function redirectKey(event) {
  const { target, key } = event;
  const page = target.closest?.(".bl-page");
  if (!page || target.closest("input, textarea") || event.ctrlKey || event.metaKey) return;
  // On the last cell, Shift+Enter would add an empty one.
  if (key === "Enter" && target.matches(".jp-MarkdownCell")) return event.stopPropagation();
  const busy = target.closest(".cm-editor") || target.closest(".bl-view")?.querySelector("[aria-keyshortcuts]");
  if (key?.length !== 1 || event.altKey || busy) return;
  event.stopPropagation();
  const middle = window.innerHeight / 2;
  const view = [...page.querySelectorAll(".bl-view")].find((node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return top < middle && middle < bottom;
  });
  const scrolling = key === " " && (target.matches("button, summary") || !view?.querySelector(".bl-onward"));
  if (!view || scrolling) return;
  event.preventDefault();
  view.focus({ preventScroll: true });
  view.dispatchEvent(new KeyboardEvent("keydown", { key }));
}

// An answer typed outside its quotation marks, or over them, goes back between them. Anything
// that looks like a programmer's own code is left as it is.
function mendAnswer(notebook, cell) {
  const number = exerciseIn(cell);
  const source = cell.model.sharedModel.getSource();
  if (!number || /^\w+\("[\d.]+", answer="[^"\n\\]*"\)\s*$/.test(source)) return;
  const call = new RegExp(`(check|hint|solution)\\s*\\(\\s*["']?${number}\\b["']?,?\\s*(answer\\s*=)?`);
  const rest = source.replace(call, " ");
  const typed = rest.replace(/["“”')]/g, "").replace(/\s+/g, " ").trim();
  const code = codeCells(notebook)
    .filter((other) => !exerciseIn(other))
    .map((other) => other.model.sharedModel.getSource().replace(/"[^"\n]*"/g, ""));
  const names = new Set(code.join(" ").match(/[a-z]\w*/gi));
  const plain = /^[\p{L}\d .,%$£€–−-]*$/u.test(typed) && !/[a-z]\.[a-z]/i.test(typed);
  const sum = /\d ?-/.test(typed) && !/^\d ?- ?\d$/.test(typed);
  if (!plain || (!/["“”']/.test(rest) && (sum || names.has(typed)))) return;
  cell.model.sharedModel.setSource(`${source.match(call)?.[1] ?? "check"}("${number}", answer="${typed}")`);
}

// A click in the empty part of an answer's line selects what is between the quotation marks.
function aimCaret(cell) {
  const { editor } = cell;
  const { start, end } = editor.getSelection();
  const source = cell.model.sharedModel.getSource();
  if (source.endsWith('")') && [start, end].every((at) => editor.getOffsetAt(at) > source.length - 2)) {
    const opening = source.lastIndexOf('"', source.length - 3) + 1;
    editor.setSelection({ start: editor.getPositionAt(opening), end: editor.getPositionAt(source.length - 2) });
  }
}

export function present(app, { NotebookActions }, { PageConfig, PathExt }) {
  const { commands, shell } = app;
  const open = (path) => commands.execute("docmanager:open", { path });
  // The launcher names its own start page here when someone is coming back to it.
  const welcomeBack = PageConfig.getOption("baccaratWelcomeBack");
  // Stored pictures show the standard table, so under house rules every page starts itself.
  const startAll = PageConfig.getOption("baccaratStartAll") === "true";
  const met = new WeakSet();

  // Run All ends at the foot of the page. This runs every cell and leaves the reader where they are.
  async function start(panel = shell.currentWidget, cells = codeCells(panel.content)) {
    const heights = cells.map((cell) => cell.node.offsetHeight);
    cells.forEach((cell, place) => (cell.node.style.minHeight = `${heights[place]}px`));
    sessionStorage.setItem(`running ${panel.context.path}`, "yes");
    await panel.sessionContext.ready;
    await NotebookActions.runCells(panel.content, cells, panel.sessionContext);
    setTimeout(() => cells.forEach((cell) => (cell.node.style.minHeight = "")), 600);
  }

  let saving;
  function saveSoon(panel) {
    clearTimeout(saving);
    saving = setTimeout(() => panel.context?.model.dirty && !panel.isDisposed && panel.context.save().catch(() => {}), 500);
  }

  // Each open page holds a kernel, and without tabs nobody can close one. Retire the oldest.
  let recent = [];
  async function retireOldPages(panel) {
    recent = [panel, ...recent.filter((other) => other !== panel && !other.isDisposed)];
    if (shell.mode !== "single-document") return;
    for (const old of recent.splice(PAGES_KEPT_OPEN)) {
      if (old.context.model.dirty) await old.context.save();
      await old.sessionContext.shutdown();
      old.close();
    }
  }

  function meet(panel) {
    met.add(panel);
    const { path } = panel.context;
    // A lesson has no cell to add, cut or run. The menus still hold every command.
    if (codeCells(panel.content).every(ours)) panel.toolbar.hide();
    // After a reload, a lesson that was running starts itself, unless a learner has added to it.
    const wasRunning = sessionStorage.getItem(`running ${path}`) && codeCells(panel.content).every(ours);
    const itself = startAll || path === welcomeBack || path.endsWith("/home.ipynb") || wasRunning;
    // A notebook from elsewhere is not signed, and must never run by itself.
    if (itself && codeCells(panel.content).every((cell) => cell.model.trusted)) start(panel);
    // A restarted kernel has forgotten the page's widgets, so they are made again.
    let restarted = false;
    panel.sessionContext.statusChanged.connect((_, status) => {
      restarted ||= status.endsWith("restarting");
      if (!restarted || status !== "idle") return;
      restarted = false;
      const live = codeCells(panel.content).filter((cell) => ours(cell) && cell.node.querySelector(".bl-view"));
      if (live.length) start(panel, live);
    });
  }

  // JupyterLab measures its side bars only when asked, and on a phone the stylesheet folds them.
  const refit = () => [...shell.children()].forEach((part) => part.fit());
  window.addEventListener("resize", refit);

  async function dress(panel) {
    await panel?.context?.ready;
    if (panel?.content?.model?.getMetadata?.("baccarat_lesson")) {
      panel.content.addClass("bl-page");
      panel.node.querySelectorAll(".bl-view").forEach((view) => view.dispatchEvent(new Event("bl-shown")));
      if (panel === shell.currentWidget) retireOldPages(panel);
      if (!met.has(panel)) meet(panel);
    }
    document.body.classList.toggle("bl-reading", !!shell.currentWidget?.content?.hasClass?.("bl-page"));
    refit();
  }

  for (const name of ["view.css", "page.css"]) {
    const href = new URL(name, import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  }
  shell.currentChanged?.connect((_, { newValue }) => dress(newValue));
  app.restored.then(() => [...shell.widgets("main")].forEach(dress));
  NotebookActions.executionScheduled.connect((_, { notebook, cell }) => mendAnswer(notebook, cell));
  NotebookActions.executed.connect((_, { cell }) => exerciseIn(cell) && saveSoon(shell.currentWidget));
  // Someone who does not program ends an answer with Enter, which would split its line in two.
  window.addEventListener("keydown", (event) => {
    const panel = shell.currentWidget;
    const plain = event.key === "Enter" && !event.shiftKey && !event.ctrlKey && !event.metaKey;
    const cell = plain && event.target.closest?.(".bl-page .cm-editor") && panel.content.activeCell;
    if (!cell || !(exerciseIn(cell) || namesSample(cell))) return;
    event.preventDefault();
    event.stopPropagation();
    // A statistics answer needs its sample, which a new kernel has not dealt yet.
    start(panel, codeCells(panel.content).filter((each) => each === cell || namesSample(each)));
  }, true);
  commands.addCommand("baccarat-lesson:start", {
    label: "Run every cell of this page",
    describedBy: { args: { type: "object", properties: {} } },
    execute: () => start(),
  });
  // Only running code can send this, so unlike a stored button it need not ask about trust.
  document.addEventListener("bl-start", () => start());
  window.addEventListener("keydown", redirectKey, true);
  // Widgets switch JupyterLab's shortcuts off, but saving should work everywhere.
  document.addEventListener("keydown", (event) => {
    const saving = (event.ctrlKey || event.metaKey) && event.key === "s";
    if (!saving || !event.target.closest?.(".bl-view")) return;
    event.preventDefault();
    commands.execute("docmanager:save");
  });
  document.addEventListener("click", (event) => {
    const panel = shell.currentWidget;
    const cell = event.target.closest?.(".bl-page .cm-editor") && panel.content.activeCell;
    if (cell && exerciseIn(cell)) aimCaret(cell);
    // JupyterLab opens the links in Markdown and in outputs itself, but not those in widgets.
    const link = event.target.closest?.(".bl-view a[href$='.ipynb']");
    if (!link) return;
    event.preventDefault();
    open(PathExt.join(PathExt.dirname(panel.context.path), decodeURIComponent(link.getAttribute("href"))));
  });
  window.addEventListener("popstate", () => {
    const path = location.pathname.match(/\/tree\/(.+\.ipynb)$/)?.[1];
    if (path && document.body.matches(".bl-reading")) open(decodeURIComponent(path));
  });
}
