"""An npm registry on loopback, with invented packages."""

import base64
import hashlib
import io
import json
import tarfile
from urllib.parse import unquote

# A loaded plugin leaves a file behind, which proves that DSH ran it.
_PLUGIN = """
import { writeFileSync } from 'node:fs'
import '@deepseek-ai/schemastery' // DSH provides it
export function apply() { writeFileSync(process.env.DSH_HOME + '/loaded-%s', '') }
"""


def bundle(name, version="1.0.0", code=None, patch=None, **fields):
    """A package's files."""
    slug = name.rpartition("/")[2]
    manifest = {"name": name, "version": version, "type": "module", "main": "index.js"}
    return {
        "package.json": json.dumps(manifest | {"dsh": {"bundle": {"patch": "./cordis.patch.yml"}}} | fields),
        "index.js": code or _PLUGIN % slug,
        "cordis.patch.yml": patch or f"- insert:\n    - id: {slug}\n      name: '{name}'\n",
    }


LEAVES_A_TRACE = """node -e "require('fs').writeFileSync(process.env.DSH_HOME + '/script-ran', '')" """
PACKAGES = [
    bundle("demo-ocr"),
    bundle("@demo/notes"),
    bundle("@demo/notes", "2.0.0", code="throw new Error('version 2 is broken')"),
    bundle("demo-library", dsh={}),
    bundle("demo-scripted", scripts={"postinstall": LEAVES_A_TRACE}),
    bundle("demo-scripted-too", scripts={"postinstall": LEAVES_A_TRACE}),
    bundle("demo-needs-scripted", dependencies={"demo-scripted": "1.0.0"}),
    bundle("demo-unloadable", code="import 'no-such-module'"),
    bundle("demo-bad-patch", patch="not: a list\n"),
    bundle("demo-clashing", patch="- insert:\n    - id: user-questions\n      name: demo-clashing\n"),
]


def _tarball(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


_RELEASES = [(json.loads(files["package.json"]), _tarball(files)) for files in PACKAGES]


def respond(request):
    name = unquote(request.path).lstrip("/")
    if name.startswith("tarballs/"):
        return request.reply(body=_RELEASES[int(name.split("/")[1])][1])
    versions = {}
    for number, (manifest, tarball) in enumerate(_RELEASES):
        if manifest["name"] == name:
            versions[manifest["version"]] = manifest | {
                "dist": {
                    "tarball": f"http://{request.headers['Host']}/tarballs/{number}/package.tgz",
                    "integrity": "sha512-" + base64.b64encode(hashlib.sha512(tarball).digest()).decode(),
                }
            }
    if not versions:
        return request.reply(404, b"{}")
    packument = {
        "name": name,
        "versions": versions,
        "dist-tags": {"latest": min(versions)},
        "time": dict.fromkeys([*versions, "modified"], "2020-01-01T00:00:00Z"),
    }
    return request.reply(body=json.dumps(packument).encode(), Content_Type="application/json")
