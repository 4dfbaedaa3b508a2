import re
from pathlib import Path

import whoosh

from tests.support import entry, run


def test_a_search_imports_nothing_for_the_network(advisor_of):
    advisor_of(entry("snap", "Takes a screenshot"))
    done = run("search", "screenshot", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"(?m)^import time:.*\| +(\S+)$", done.stderr))
    assert (done.returncode, "whoosh.index" in imported) == (0, True)
    assert not imported & {"urllib.request", "ssl", "email", "httpx"}


def test_whoosh_only_imports_the_name_that_it_is_denied():
    sources = (file.read_text(encoding="utf-8") for file in Path(whoosh.__file__).parent.rglob("*.py"))
    uses = {line.strip() for source in sources for line in source.splitlines() if "urlretrieve" in line}
    assert uses == {"from urllib import urlretrieve", "from urllib.request import urlretrieve"}
