import pytest

from tests.dsh.harness import real_dsh
from tests.dsh.registry import bundle
from tests.dsh.tools import PROGRAMS
from tests.support import entry


@pytest.fixture(params=PROGRAMS)
def dsh(request, home, tmp_path, advisor_of):
    """Each version of dsh. `demo-ocr` and `notes` are published and listed."""
    advisor_of(
        entry("demo-ocr", "Reads the text in a screenshot. 截图转文字"),
        entry("notes", install="dsh plugin --profile web add @demo/notes"),
    )
    with real_dsh(request.param, tmp_path) as dsh:
        dsh.registry.publish(bundle("demo-ocr"), bundle("@demo/notes"))
        yield dsh
