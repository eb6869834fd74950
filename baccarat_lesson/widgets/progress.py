"""The progress page, and the way to erase it."""

from html import escape

from ..draw import progress as pictures
from ..draw.parts import box, button, link, say, tabs
from ..draw.scene import diagnosed
from ..teach.progress import Progress
from .view import Keeping


class ProgressPage(Keeping):
    title = "Your progress"

    def __init__(self) -> None:
        self._by_speed = self._asking = False
        self.do_refresh()
        super().__init__()

    def do_refresh(self) -> None:
        self.progress = Progress(self.record, self.house)
        self._plot = ""

    def do_plot(self) -> None:
        if self.progress.days and not self._plot:
            from ..draw.charts import over_time

            self._plot = over_time(self.progress.days)

    def do_heat(self, by: str) -> None:
        self._by_speed = by == "speed"

    def do_ask(self) -> None:
        self._asking, self.said = True, self._warning()

    def do_keep(self) -> None:
        self._asking = False

    def do_erase(self) -> None:
        if self._asking:
            self.record.erase()
            self._asking = False
            self.do_refresh()

    def _warning(self) -> str:
        return (
            f"Erase all of {self.learner.name}’s answers, progress and audition results? This "
            "cannot be undone, and it does not reset the count of audition attempts."
        )

    def draw(self) -> str:
        progress = self.progress
        advice = progress.advice
        views = {"accuracy": "Accuracy", "speed": "Speed"}
        heats = tabs("", "heat", views, "speed" if self._by_speed else "accuracy")
        # The chart follows in a turn of its own, so that loading matplotlib delays nothing else.
        plot = self._plot or box("plot", '<p data-then="plot">Drawing…</p>')
        empty = box("body", say("This fills in as you answer."))
        controls = button("Refresh", "refresh"), button("Erase my record…", "ask", kind="quiet")
        if self._asking:
            keep = button("Keep it", "keep", kind="primary onward")
            controls = say("", self._warning()), keep + button("Yes, erase it", "erase")
        return (
            box(
                "body advice",
                say("", "Do this next:", f"{link(advice.page)}. {escape(advice.why)}"),
            )
            + "".join(map(diagnosed, progress.practice.diagnoses))
            + box("body", say("", "Lessons"), pictures.lessons(progress))
            + box("row head tabs", say("", "The tableau, cell by cell"), heats)
            + box("felt heat", pictures.heat_map(progress.cells, self._by_speed))
            + box("head", say("", "Day by day"))
            + (box("felt", plot) if progress.days else empty)
            + box("body row", *controls)
        )
