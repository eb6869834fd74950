// Ties a page in app mode to its kernel: neither outlives the other.
function watch(kernel, _xsrf) {
  // Voila ends the kernel on beforeunload, which also fires when the page is not left after all,
  // and which it does not listen for until the page has loaded.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  addEventListener("pagehide", () => navigator.sendBeacon("/", new URLSearchParams({ kernel, _xsrf })));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden) return;
    const reply = await fetch(`/api/kernels/${kernel}`).catch(() => null);
    if (reply?.status === 404) return location.reload();
    document.querySelectorAll(".bl-view").forEach((view) => view.dispatchEvent(new Event("bl-shown")));
  });
  new MutationObserver(() => {
    for (const still of document.querySelectorAll(".bl-waiting")) {
      if (still.parentElement.querySelector(".bl-view")) still.remove();
    }
  }).observe(document.documentElement, { childList: true, subtree: true });
}
