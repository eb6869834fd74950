"""How quickly the course answers, in real JupyterLab and from Python."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import nbformat

from baccarat_lesson import HouseRules, Practice, Record, Roads, Shoe, settle
from baccarat_lesson.teach.record import Answer
from baccarat_lesson.teach.sitting import Sitting
from baccarat_lesson.teach.syllabus import LESSONS, PAGES
from tests.lab import Tab, chromium, serving
from tests.refresh import ROOT, read
from tests.simulated import follows

BASELINE = Path(__file__).with_name("baseline.py").read_text(encoding="utf-8")
# Milliseconds from the next such event until a new element matches the selector.
STOPWATCH = """([type, selector]) => {
  const before = new Set(document.querySelectorAll(selector));
  window.lap = new Promise((done) => {
    let began;
    addEventListener(type, (event) => (began = event.timeStamp), { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (![...document.querySelectorAll(selector)].some((node) => !before.has(node))) return;
      observer.disconnect();
      done(performance.now() - began);
    });
    observer.observe(document.body, { attributes: true, childList: true, subtree: true });
  });
}"""

# Milliseconds from the next click in a widget until its chart has loaded anew.
CHART_STOPWATCH = """(view) => {
  window.lap = new Promise((done) => {
    let began;
    view.addEventListener("click", (event) => (began = event.timeStamp), { once: true });
    const loaded = () => done(performance.now() - began);
    view.addEventListener("load", loaded, { capture: true, once: true });
  });
}"""


def lap(tab, event, selector, action):
    tab.page.evaluate(STOPWATCH, [event, selector])
    action()
    return tab.page.evaluate("window.lap")


def key_laps(tab, key, selector, count, then=None):
    laps = []
    for _ in range(count):
        tab.page.wait_for_timeout(300)
        laps.append(lap(tab, "keydown", selector, lambda: tab.page.keyboard.press(key)))
        if then:
            tab.page.keyboard.press(then)
    return laps


def spread(laps):
    return f"median {median(laps):.0f} ms, p95 {quantiles(laps, n=20)[-1]:.0f} ms"


def start_lap(tab, selector):
    tab.wait_for_kernel().page.wait_for_timeout(1000)
    return lap(tab, "click", selector, tab.notebook.locator(".bl-banner button").click)


def feedback_laps(tab):
    tab.view("Practice questions").get_by_role("button", name="Banker's tableau").click()
    tab.notebook.get_by_text("Does Banker draw").first.wait_for()
    return key_laps(tab, "d", ".bl-onward", 100, then="Space")


def close(tab):
    for kernel in tab.page.request.get(f"{tab.origin}/api/kernels{tab.token}").json():
        tab.page.request.delete(f"{tab.origin}/api/kernels/{kernel['id']}{tab.token}")
    tab.page.close()


def fill(path, count):
    """A year of a simulated learner's answers, 5% of them slips."""
    with TemporaryDirectory() as scratch:
        practice = Practice("mix", sample := Record(Path(scratch) / "sample"), seed=2)
        random, learner = Random(2), follows(slips=0.05)
        for _ in range(2000):
            practice.answer(learner(practice.next(), random), random.uniform(1, 5))
        answers, today = sample.answers, date.today().toordinal()
    rows = (answers[n % 2000]._replace(day=today - 365 + 365 * n // count) for n in range(count))
    Record(path)
    with closing(sqlite3.connect(path)) as file, file:
        marks = ", ".join("?" * len(Answer._fields))
        file.executemany(f"INSERT INTO answers VALUES (NULL, {marks})", rows)


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def odds_controls(browser, server):
    tab = Tab(browser, server.address).open(LESSONS["8"].path).start()
    editor, laps = tab.view("flip it"), []
    for place in Random(4).sample(range(88), 30):
        editor.locator(f'[data-do=choose][data-value="{place}"]').click()
        tab.page.wait_for_timeout(200)
        laps.append(lap(tab, "keydown", ".bl-heat-2", lambda: tab.page.keyboard.press("f")))
    print(f"Flip a cell, to new edges: {spread(laps)}")
    close(tab)
    tab, laps = Tab(browser, server.address).open(LESSONS["7"].path).start(), []
    controls = {
        "Simulate": ["Tie", "100,000", "Player", "1 million", "Banker"],
        "betting system": [
            "Flat betting",
            "Doubling",
            "5,000",
            "500",
            "Following",
            "Deal new shoes",
        ],
    }
    for title, labels in 3 * list(controls.items()):
        view = tab.view(title)
        for label in labels:
            view.evaluate(CHART_STOPWATCH)
            view.get_by_role("button", name=label).click()
            laps.append(tab.page.evaluate("window.lap"))
    print(
        f"A chart control, to the new chart: median {median(laps):.0f} ms, worst {max(laps):.0f} ms"
    )
    close(tab)


def in_the_browser(home):
    folder = home / "course"
    with serving(folder, home) as server, chromium() as browser:
        for number, lesson in LESSONS.items():
            tab = Tab(browser, server.address).open(lesson.path)
            first = start_lap(tab, ".bl-view")
            tab.wait_until_live()
            memory = max(kernel.memory_info().rss for kernel in server.children()) / 1e6
            print(f"Lesson {number}: first live widget {first:.0f} ms, kernel {memory:.0f} MB")
            close(tab)

        tab = Tab(browser, server.address).open(PAGES["practice"].path).start()
        ours = feedback_laps(tab)
        close(tab)
        print(f"Key to feedback: {spread(ours)}")
        for picture in ("same_picture", "bare_outlines"):
            baseline = read(folder / PAGES["practice"].path)
            baseline.cells[2].source = f"{BASELINE}\nredrawing({picture})"
            nbformat.write(baseline, folder / f"{picture}.ipynb")
            tab = Tab(browser, server.address).open(f"{picture}.ipynb").wait_for_kernel()
            tab.notebook.locator(".bl-banner button").click()
            tab.page.get_by_role("button", name="Run Once").click()
            tab.page.get_by_role("button", name="Redraw").focus()
            theirs = key_laps(tab, "Enter", ".jp-RenderedImage img", 42)[2:]
            close(tab)
            ratio = median(theirs) / median(ours)
            print(f"matplotlib, {picture}: {spread(theirs)}, {ratio:.1f}x ours")

        odds_controls(browser, server)

        fill(folder / "record.sqlite", 100_000)
        tab = Tab(browser, server.address).open(PAGES["practice"].path)
        print(f"100,000 answers: practice opens in {start_lap(tab, '.bl-prompt'):.0f} ms")
        print(f"100,000 answers: key to feedback {spread(feedback_laps(tab))}")
        close(tab)
        for what, selector in (("progress page", ".bl-heat"), ("its chart", ".bl-plot img")):
            tab = Tab(browser, server.address).open(PAGES["progress"].path)
            print(f"100,000 answers: {what} opens in {start_lap(tab, selector):.0f} ms")
            close(tab)


def outside_it(home):
    for count in (100_000, 1_000_000):
        fill(path := home / f"{count}.sqlite", count)
        opening = seconds(lambda path=path: Practice("mix", Record(path)))
        print(f'Practice("mix") on {count:,} answers: {opening:.2f} s')
    shoe = Shoe(seed=3)
    dealing = seconds(lambda: [shoe.deal() for _ in range(100_000)])
    print(f"Shoe.deal: {100_000 / dealing:,.0f} a second")
    coups, house = [shoe.deal() for _ in range(10_000)], HouseRules.preset("marked")
    settling = seconds(lambda: [settle("banker", 35, coup, house) for coup in coups])
    print(f"settle: {10_000 / settling:,.0f} a second")
    for count in (80, 10_000):
        roads = seconds(lambda n=count: (Roads(coups[:n]).big_road, Roads(coups[:n]).small_road))
        print(f"Two roads of {count:,} coups: {1000 * roads:.1f} ms")
    for form in ("short", "shoe"):
        record = Record(home / form)
        arranging = seconds(lambda f=form, r=record: Sitting.begin(r, f, house, "Simulated"))
        print(f"Arranging an audition, {form}: {1000 * arranging:.0f} ms")
    for arguments in (["--help"], ["check", str(ROOT / "exercises" / "solutions")]):
        command = [sys.executable, "-m", "baccarat_lesson", *arguments]
        took = seconds(lambda c=command: subprocess.run(c, capture_output=True, check=True))
        print(f"baccarat-lesson {arguments[0]}: {took:.2f} s")


def main(scratch):
    in_the_browser(scratch)
    outside_it(scratch)
