"""Feeds, a loopback server and the real command, for every test."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from advisor import Advisor
from advisor.paths import Paths
from advisor.settings import Settings

ROOT = Path(__file__).parent.parent
AWKWARD = Path(__file__).with_name("awkward-entries.json")
COMMAND = [sys.executable, "-m", "advisor"]


def entry(name, description="", **fields):
    """An invented feed entry that passes the gate, unless `fields` say otherwise."""
    return {
        "id": name,
        "name": name,
        "description": description,
        "stars": 1,
        "topics": [],
        "install": f"dsh plugin --profile web add {name}",
        "url": f"https://registry.example/{name}/",
        "verification": {"level": 5, "label": "L5 · Run tested"},
        "security": {"status": "audited", "riskLevel": "low"},
    } | fields


def feed_bytes(*entries):
    return json.dumps({"generatedAt": "2026-11-05T00:00:00Z", "plugins": entries}, ensure_ascii=False).encode()


def ids(result):
    return [hit.plugin.id for hit in result.hits]


def run(*arguments, env=None, **options):
    """Run plugin-advisor in a process of its own."""
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120, "input": ""} | options
    return subprocess.run([*COMMAND, *map(str, arguments)], env=os.environ | (env or {}), **options)


@contextmanager
def serve(respond):
    """A loopback server that calls `respond(request)` for each GET or POST. Yields its address."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            respond(self)

        do_POST = do_HEAD = do_CONNECT = do_GET

        def reply(self, status=200, body=b"", **headers):
            self.send_response(status)
            for name, value in ({"Content_Length": len(body)} | headers).items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def snapshot():
    """The development snapshot of the registry, which is not ours to ship."""
    file = Path(os.environ.get("REGISTRY_SNAPSHOT") or ROOT.parent / "shared" / "registry" / "plugins-index.json")
    if not file.exists():
        pytest.skip("set REGISTRY_SNAPSHOT to the registry snapshot")
    return file


def open_on(entries, folder):
    """An Advisor with default settings on these entries, or on a feed file, for fixtures that outlive a test."""
    feed = entries if isinstance(entries, Path) else folder / "feed.json"
    if feed is not entries:
        feed.write_bytes(feed_bytes(*entries))
    advisor = Advisor(Settings(index_url=str(feed)), Paths.find(folder))
    advisor.rebuild()
    return advisor


def installing(target, name, description="", **fields):
    """An entry whose install target is not its name."""
    return entry(name, description, install=f"dsh plugin --profile web add {target}", **fields)


def release(version, dsh=None, published=1_790_000_000, **source):
    """A version in a catalogue: from npm, unless `source` says otherwise."""
    engines = {"engines": {"dsh": dsh}} if dsh else {}
    return {"version": version, "publishTimestamp": published, "source": {"type": "npm"} | source} | engines


def catalogued(name, *releases, **fields):
    return {"name": name, "versions": list(releases) or [release("1.0.0")]} | fields


def catalogue_bytes(*entries, **envelope):
    return json.dumps({"format": 1, "title": "Demo", "plugins": entries} | envelope, ensure_ascii=False).encode()
