import threading
from contextlib import closing

from referee.runtime.source import Mailbox
from referee.runtime.watched_thread import WatchedThread
from tests.waiting import PATIENCE_S
from tests.words import in_words


def test_work_that_raises_is_named_logged_and_run_again_and_holds_nothing_back(caplog):
    reports, done = [], threading.Event()

    def work():
        reports.append(mailbox.collect(0))
        if len(reports) == 1:
            mailbox.reported(5)
            raise KeyError("a bug")
        done.set()

    with closing(Mailbox()) as mailbox:
        thread = WatchedThread("reader", work, mailbox)
        thread.start()
        assert done.wait(PATIENCE_S)
        thread.stop()
    (status,), through_us = reports[1]
    assert in_words(status.problem) == "The reader failed (KeyError), and is starting again"
    assert through_us is None
    assert "in work" in caplog.text
