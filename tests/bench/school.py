"""App mode, and a class of thirty on a hub, in a real browser on the same machine."""

import time

from baccarat_lesson import Record
from baccarat_lesson.teach.sitting import sittings
from baccarat_lesson.teach.syllabus import PAGES
from tests import app, hub
from tests.bench.speed import feedback_laps, lap, spread
from tests.lab import chromium

# One learner answers every two to four seconds for a minute. Returns the time to each feedback.
LEARNER = """(view) => {
  const rest = (ms) => new Promise((done) => setTimeout(done, ms));
  const press = (key) => view.dispatchEvent(new KeyboardEvent("keydown", { key }));
  window.laps = (async () => {
    const laps = [];
    await rest(20_000 + 3000 * Math.random());
    const end = Date.now() + 60_000;
    for (; Date.now() < end; await rest(1000 + 2000 * Math.random())) {
      const began = performance.now();
      const shown = new Promise((done) => new MutationObserver((_, observer) => {
        if (view.querySelector(".bl-onward")) done(observer.disconnect());
      }).observe(view, { attributes: true, childList: true, subtree: true }));
      press("d");
      await shown;
      laps.push(performance.now() - began);
      await rest(1000);
      press(" ");
    }
    return laps;
  })();
}"""
# The audition changes a number, not an element, when it asks the next question.
NEXT_QUESTION = '.bl-prompt:not([data-question="{}"])'


def app_mode(browser, home):
    with app.serving(home / "course", home) as server:
        tab, took = app.AppTab(browser, server.address), {}
        for name, page in PAGES.items():
            began = time.perf_counter()
            tab.open(page.path)
            took[name] = 1000 * (time.perf_counter() - began)
        slowest = max(took, key=took.get)
        print(f"App mode, {len(took)} pages to live: {spread(took.values())},", end=" ")
        print(f"slowest {took[slowest]:.0f} ms ({slowest})")
        print(
            f"App mode, key to feedback: {spread(feedback_laps(tab.open(PAGES['practice'].path)))}"
        )
        print(f"App mode, a kernel: {app.kernels(server)[-1].memory_info().rss / 1e6:.0f} MB")

        tab.open(PAGES["audition"].path).page.get_by_label("Your name").fill("Simulated")
        tab.page.get_by_role("button", name="Start a whole shoe").click()
        tab.page.get_by_role("timer").wait_for()
        laps, keyboard = [], tab.page.keyboard
        for question in sittings(Record(home / "course" / "record.sqlite"))[0].questions[:200]:
            tab.page.wait_for_timeout(300)
            key = next((c.key for c in question.choices if c.answer == question.answer), "Enter")
            keyboard.type(question.answer if key == "Enter" else "")
            turn = tab.page.locator(".bl-prompt").get_attribute("data-question")
            laps.append(
                lap(tab, "keydown", NEXT_QUESTION.format(turn), lambda k=key: keyboard.press(k))
            )
        print(f"App mode, audition, key to next question: {spread(laps)}")
        tab.page.close()


def on_a_hub(browser, folder, size=30):
    names = {f"simulated{seat}": "password" for seat in range(size)}
    with hub.running(folder, names, f"c.Authenticator.allowed_users = {set(names)}") as running:
        views = []
        for name in names:
            tab = hub.sign_in(browser, running, name, "password")
            tab.notebook.locator(".bl-page .bl-banner").wait_for(timeout=90_000)
            view = tab.open(PAGES["practice"].path).start().view("Practice questions")
            view.get_by_role("button", name="Banker's tableau").click()
            views.append(view)
        for view in views:
            view.evaluate(LEARNER)
        laps = [each for view in views for each in view.page.evaluate("window.laps")]
        servers = [child for child in running.process.children() if "hub-user" in child.cmdline()]
        used = sum(p.memory_full_info().uss for s in servers for p in (s, *s.children())) / 1e6
        print(f"Hub, {size} learners at once, {len(laps)} answers: {spread(laps)}")
        print(f"Hub, each learner's server and two kernels: {used / len(servers):.0f} MB unshared")


def main(scratch):
    with chromium() as browser:
        app_mode(browser, scratch)
        (scratch / "hub").mkdir()
        on_a_hub(browser, scratch / "hub")
