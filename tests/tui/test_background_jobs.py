import queue
import threading

from drillbook_tui.drafting.background_jobs import BackgroundJobs, JobKind


class Bench:
    def __init__(self):
        self.inbox, self.answers = queue.Queue(), []
        self.jobs = BackgroundJobs(self.inbox.put, lambda kind, error: self.answers.append(error))
        self.began = threading.Event()

    def start(self, kind, work):
        self.jobs.start(kind, work, self.answers.append)

    def until_cancelled(self, cancelled):
        """Gives half an answer when cancelled, and a whole one if it is run again."""
        if self.began.is_set():
            return "whole"
        self.began.set()
        while not cancelled():
            threading.Event().wait(0.001)
        return "half"

    def finish(self):
        while self.jobs.busy():
            self.inbox.get(timeout=20)()
        return self.answers


def test_work_is_done_on_another_thread():
    bench = Bench()
    bench.start(JobKind.DRAFT, lambda cancelled: threading.current_thread())
    assert bench.finish() != [threading.current_thread()]


def test_a_search_is_dropped_when_the_cursor_moves_on():
    bench = Bench()
    bench.start(JobKind.DRAFT, bench.until_cancelled)
    bench.began.wait()
    bench.start(JobKind.DRAFT, lambda cancelled: "newer")
    assert bench.finish() == ["newer"]


def test_an_overlay_gives_way_to_the_draft_and_is_then_done_again():
    bench = Bench()
    bench.start(JobKind.REACH, bench.until_cancelled)
    bench.began.wait()
    bench.start(JobKind.DRAFT, lambda cancelled: "draft")
    assert bench.finish() == ["draft", "whole"]


def test_an_answer_that_is_dropped_on_its_way_never_arrives():
    bench = Bench()
    bench.start(JobKind.DRAFT, lambda cancelled: "stale")
    on_its_way = bench.inbox.get(timeout=20)
    bench.jobs.drop()
    on_its_way()
    assert bench.answers == []


def test_a_failure_is_reported_and_stops_nothing_else():
    bench = Bench()
    bench.start(JobKind.DRAFT, lambda cancelled: 1 / 0)
    bench.start(JobKind.REACH, lambda cancelled: "reach")
    failure, answer = bench.finish()
    assert (type(failure), answer) == (ZeroDivisionError, "reach")
