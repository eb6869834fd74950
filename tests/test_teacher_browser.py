"""A learner hands in, and a teacher grades, with buttons alone."""

import io
import zipfile

from playwright.sync_api import expect

from baccarat_lesson.course import enrol
from tests.app import AppTab, serving
from tests.simulated import study


def downloaded(tab, button):
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name=button).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_from_the_hand_in_button_to_the_gradebook(browser, course, tmp_path):
    study(enrol(course, "Ana").record_path, 1, "12")
    with serving(course.folder, tmp_path / "home") as server:
        tab = AppTab(browser, server.address).open("learners/Ana/notebooks/progress.ipynb")
        tab.page.get_by_label("Full name").fill("Ana Núñez")
        tab.page.get_by_label("ID or email").fill("42")
        name, content = downloaded(tab, "Download my hand-in")
        assert name == "Ana-Núñez-baccarat.json"

        def choose(label, files):
            listed = [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()]
            tab.page.get_by_label(label).set_input_files(listed)

        view = tab.open("notebooks/teacher.ipynb").view("Grade a class")
        # The second is larger than one message to the kernel may be.
        choose("Add hand-ins", {name: content, "holiday.mp4": b"\1" * 12_000_000})
        expect(view).to_contain_text("Learners graded: 1. The median total is 40.")
        expect(view).to_contain_text("holiday.mp4")
        choose("Add house rules", {"ours.toml": b"deks = 6"})
        expect(view).to_contain_text("Did you mean decks?")
        choose("Add a roster", {"class.csv": b"Name,ID\nA. Nunez,42\nBen,43\n"})
        expect(view).to_contain_text("no hand-in matched")
        marks = zipfile.ZipFile(io.BytesIO(downloaded(tab, "Download the gradebook")[1]))
        assert b"A. Nunez,42,40" in marks.read("roster-with-marks.csv")
        tab.page.get_by_label("Seats:").fill("2")
        (payouts := tab.page.get_by_role("button", name="Payouts")).click()
        expect(payouts).to_have_attribute("aria-pressed", "true")
        expect(tab.page.get_by_label("Seats:")).to_have_value("2")
        assert (
            "keys.html" in zipfile.ZipFile(io.BytesIO(downloaded(tab, "the papers")[1])).namelist()
        )
        assert (tab.errors, tab.outside) == ([], [])
        tab.page.close()
