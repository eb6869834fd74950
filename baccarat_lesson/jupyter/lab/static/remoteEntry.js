// The module-federation entry that JupyterLab loads. The extension needs no build, so this only
// hands over to pages.js, with a way to borrow JupyterLab's own libraries.
(() => {
  const pages = new URL("pages.js", document.currentScript.src);
  let shared;
  const library = async (name) => (await Object.values(shared[name])[0].get())();
  (window._JUPYTERLAB ??= {})["baccarat-lesson"] = {
    init: (scope) => void (shared = scope),
    async get() {
      const { present } = await import(pages);
      const libraries = await Promise.all(["notebook", "coreutils"].map((name) => library(`@jupyterlab/${name}`)));
      const activate = (app) => present(app, ...libraries);
      return () => ({ __esModule: true, default: { id: "baccarat-lesson:pages", autoStart: true, activate } });
    },
  };
})();
