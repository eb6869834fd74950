// A JupyterLab extension that presents the course's notebooks as pages, and leaves others alone.
// It is small enough to need no build: this file is its source and its module-federation entry.
(() => {
  const folder = new URL(".", document.currentScript.src);
  let shared;

  async function library(name) {
    const [version] = Object.values(shared[name]);
    return (await version.get())();
  }

  // Run All ends at the foot of the page. This runs every cell and leaves the reader where they are.
  async function start(panel) {
    const { NotebookActions } = await library("@jupyterlab/notebook");
    const cells = panel.content.widgets.filter((cell) => cell.model.type === "code");
    const heights = cells.map((cell) => cell.node.offsetHeight);
    cells.forEach((cell, place) => (cell.node.style.minHeight = `${heights[place]}px`));
    await panel.sessionContext.ready;
    await NotebookActions.runCells(panel.content, cells, panel.sessionContext);
    setTimeout(() => cells.forEach((cell) => (cell.node.style.minHeight = "")), 600);
  }

  // Outside an editor a single key cuts, adds or converts a cell. Give it to the widget in view.
  function redirectKey(event) {
    const page = event.target.closest?.(".bl-page");
    const plain = event.key?.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!page || !plain || event.target.closest(".bl-view, .cm-editor, input, textarea")) return;
    event.stopPropagation();
    const middle = window.innerHeight / 2;
    const view = [...page.querySelectorAll(".bl-view")].find((node) => {
      const { top, bottom } = node.getBoundingClientRect();
      return top < middle && middle < bottom;
    });
    if (!view || event.key === " ") return;
    view.focus({ preventScroll: true });
    view.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
  }

  function activate(app) {
    for (const name of ["view.css", "page.css"]) {
      const href = new URL(name, folder);
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    }
    const dress = async (panel) => {
      await panel?.context?.ready;
      const page = panel?.content?.model?.getMetadata?.("baccarat_lesson");
      if (page) panel.content.addClass("bl-page");
      document.body.classList.toggle("bl-reading", !!app.shell.currentWidget?.content?.hasClass("bl-page"));
      [...app.shell.children()].forEach((part) => part.fit());
    };
    app.shell.currentChanged?.connect((_, { newValue }) => dress(newValue));
    app.restored.then(() => [...app.shell.widgets("main")].forEach(dress));
    app.commands.addCommand("baccarat-lesson:start", {
      label: "Run every cell of this page",
      describedBy: { args: { type: "object", properties: {} } },
      execute: () => start(app.shell.currentWidget),
    });
    window.addEventListener("keydown", redirectKey, true);
    // Widgets switch JupyterLab's shortcuts off, but saving should work everywhere.
    document.addEventListener("keydown", (event) => {
      const saving = (event.ctrlKey || event.metaKey) && event.key === "s";
      if (!saving || !event.target.closest?.(".bl-view")) return;
      event.preventDefault();
      app.commands.execute("docmanager:save");
    });
    // JupyterLab opens the links in Markdown and in outputs itself, but not those in widgets.
    document.addEventListener("click", async (event) => {
      const link = event.target.closest?.(".bl-view a[href$='.ipynb']");
      if (!link) return;
      event.preventDefault();
      const { PathExt } = await library("@jupyterlab/coreutils");
      const here = PathExt.dirname(app.shell.currentWidget.context.path);
      const path = PathExt.join(here, decodeURIComponent(link.getAttribute("href")));
      app.commands.execute("docmanager:open", { path });
    });
  }

  const plugin = { id: "baccarat-lesson:pages", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["baccarat-lesson"] = {
    init: (scope) => void (shared = scope),
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
