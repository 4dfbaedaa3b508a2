"""Invented packages, and the two places that they come from."""

import base64
import hashlib
import io
import json
import subprocess
import tarfile
from collections import defaultdict
from urllib.parse import unquote

LEAVES_A_TRACE = """node -e "require('fs').writeFileSync(process.env.HOME + '/script-ran', '')" """
# A loaded plugin leaves a file with its version, which proves that DSH ran it.
_PLUGIN = """
import { writeFileSync } from 'node:fs'
import '@deepseek-ai/schemastery' // DSH provides it
%s
export function apply(ctx, config) {
  %s
  writeFileSync(process.env.DSH_HOME + '/loaded-%s', '%s')
}
"""


def bundle(name, version="1.0.0", top="", apply="", patch=None, **fields):
    """A plugin's files. `top` runs when it is imported, and `apply` when it starts."""
    slug = name.rpartition("/")[2]
    manifest = {"name": name, "version": version, "type": "module", "main": "index.js"}
    return {
        "package.json": json.dumps(manifest | {"dsh": {"bundle": {"patch": "./cordis.patch.yml"}}} | fields),
        "index.js": _PLUGIN % (top, apply, slug, version),
        "cordis.patch.yml": patch or f"- insert:\n    - id: {slug}\n      name: '{name}'\n",
    }


def library(name, version="1.0.0", **fields):
    manifest = {"name": name, "version": version, "type": "module", "main": "index.js"}
    return {"package.json": json.dumps(manifest | fields), "index.js": f"export default '{version}'"}


class Registry:
    """npm's, on loopback."""

    def __init__(self):
        self.releases = defaultdict(dict)  # by name and version
        self.token = None  # if set, it is required

    def publish(self, *packages, time="2020-01-01T00:00:00Z"):
        """The last one published is the latest."""
        for files in packages:
            manifest = json.loads(files["package.json"])
            self.releases[manifest["name"]][manifest["version"]] = manifest, _tarball(files), time

    def respond(self, request):
        name, _, file = unquote(request.path).lstrip("/").partition("/-/")
        if self.token and request.headers["Authorization"] != f"Bearer {self.token}":
            return request.reply(401, b"{}")
        if not (releases := self.releases.get(name)):
            return request.reply(404, b"{}")
        if file:
            return request.reply(body=releases[file.removesuffix(".tgz").partition("_")[2]][1])
        versions, times = {}, {}
        for version, (manifest, tarball, time) in releases.items():
            address = f"http://{request.headers['Host']}/{name}/-/package_{version}.tgz"
            integrity = "sha512-" + base64.b64encode(hashlib.sha512(tarball).digest()).decode()
            versions[version] = manifest | {"dist": {"tarball": address, "integrity": integrity}}
            times[version] = times["modified"] = time
        packument = {"name": name, "versions": versions, "dist-tags": {"latest": version}, "time": times}
        return request.reply(body=json.dumps(packument).encode(), Content_Type="application/json")


class GitHub:
    """Local repositories that git takes for GitHub's, when HOME is `home`."""

    def __init__(self, home):
        self.folder = home / "github"
        prefixes = ("https://github.com/", "ssh://git@github.com/", "git+ssh://git@github.com/", "git@github.com:")
        rewrites = "".join(f"insteadOf = {prefix}\n" for prefix in prefixes)
        (home / ".gitconfig").write_text(f'[url "{self.folder.as_uri()}/"]\n{rewrites}')

    def push(self, repository, files, path="."):
        """Commits to the branch main, and returns the commit."""
        folder = self.folder / f"{repository}.git"
        for name, text in files.items():
            (folder / path / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / path / name).write_text(text, encoding="utf-8")
        for command in ("init -b main", "add .", "-c user.name=t -c user.email=t@example.org commit -m next"):
            subprocess.run(["git", *command.split()], cwd=folder, check=True, capture_output=True)
        return subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=folder, text=True).strip()


def _tarball(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()
