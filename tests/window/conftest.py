from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.window import harness


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.window)
            if not harness.available():
                item.add_marker(pytest.mark.skip(reason="needs Xvfb and xdotool"))


@pytest.fixture
def open_window(home):
    """Opens windows on this test's home folder, and closes them afterwards."""
    with ExitStack() as opened:
        yield lambda *arguments, **options: opened.enter_context(
            harness.Window(*arguments, **{"home": home.root, **options})
        )
