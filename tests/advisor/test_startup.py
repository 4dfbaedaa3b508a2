import re

from tests.support import entry, run


def test_a_search_imports_nothing_for_the_network(advisor_of):
    advisor_of(entry("snap", "Takes a screenshot"))
    done = run("search", "screenshot", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"(?m)^import time:.*\| +(\S+)$", done.stderr))
    assert (done.returncode, "whoosh.index" in imported) == (0, True)
    assert not imported & {"urllib.request", "ssl", "email", "httpx"}
