"""A copy of a profile, beside it, where pnpm can fail or be killed at no cost."""

import json
import os
import shutil
from pathlib import Path

from advisor.host import keeper
from advisor.host.apply import switch
from advisor.host.apply.layout import LAST_RUN, PACKAGES, pieces_of
from advisor.host.profile import Profile, ProfileFiles
from advisor.host.scratch import Scratch

# DSH's records of its own runs, and pnpm's.
_NOT_COPIED = shutil.ignore_patterns(".git", ".plugin-manager", "package.json.lock", LAST_RUN)


class Draft(ProfileFiles):
    def __init__(self, scratch: Scratch, profile: Profile, template: Path | None = None) -> None:
        """`template` is DSH's own, for a profile that is not there yet."""
        keeper.discard_draft(scratch.folder)
        entry, self._real = keeper.draft_entry(scratch.folder), profile.folder.resolve()
        # At the profile's own depth and on its disk, so that relative links hold and a rename works.
        super().__init__(self._real.with_name(entry.name))
        self.name = entry.name  # which dsh takes for a profile's
        entry.parent.mkdir(parents=True, exist_ok=True)
        if entry.parent.resolve() != self._real.parent:
            entry.symlink_to(self.folder, target_is_directory=True)
        self._before = switch.read_files(self._real)
        self.folder.mkdir(mode=0o700)
        for source in filter(None, [template, self._real if self._real.is_dir() else None]):
            _copy_profile(source, self.folder)
        self._is_new, self._bundles = template is not None, self.bundles()
        self._packages_before = set(pieces_of(self.folder))

    def set_enabled(self, package: str, enabled: bool) -> None:
        """`dsh plugin` would also switch on every neighbour that the user has switched off."""
        if enabled != (package in self._bundles):
            manifest = json.loads(self.manifest_file.read_bytes())
            bundles = [*self._bundles, package] if enabled else [each for each in self._bundles if each != package]
            manifest.setdefault("dsh", {}).setdefault("profile", {})["bundles"] = bundles
            self.manifest_file.write_bytes(json.dumps(manifest, indent=2, ensure_ascii=False).encode() + b"\n")

    def new_packages(self) -> list[str]:
        return [path.removeprefix("node_modules/") for path in set(pieces_of(self.folder)) - self._packages_before]

    def switch_to(self, package: str) -> None:
        """Gives the real profile what differs here, and leaves every other package's folder alone."""
        own, paths = f"node_modules/{package}", sorted(pieces_of(self.folder))
        arriving = [path for path in paths if path == own or self._is_changed_by_pnpm(path)]
        if self._is_new and self.patch_file.exists() and not (self._real / self.patch_file.name).exists():
            arriving.append(self.patch_file.name)
        for note in self.folder.glob(f"{PACKAGES}/{LAST_RUN}"):
            note.unlink()
        leaving = sorted(self._packages_before - set(paths))
        switch.switch(self.folder, self._real, self._before, arriving, leaving, is_removal=own in leaving)

    def _is_changed_by_pnpm(self, path: str) -> bool:
        """A running neighbour may rewrite its own files meanwhile, so a package is known by its manifests."""
        drafted, real = self.folder / path, self._real / path
        if drafted.is_symlink():
            return not real.is_symlink() or os.readlink(drafted) != os.readlink(real)
        if drafted.is_file():
            return _differs(drafted, real)
        return not real.is_dir() or any(
            _differs(file, real / file.relative_to(drafted)) for file in drafted.rglob("package.json")
        )


def _copy_profile(source: Path, destination: Path) -> None:
    for name in set(os.listdir(source)) - _NOT_COPIED(source, os.listdir(source)):
        path = source / name
        if path.is_file():
            shutil.copyfile(path, destination / name)
        elif path.is_symlink() and name != "node_modules":
            (destination / name).symlink_to(path.resolve(), target_is_directory=True)
        elif path.is_dir():
            shutil.copytree(path, destination / name, symlinks=True, ignore=_NOT_COPIED, copy_function=_share)


def _share(source: str, destination: str) -> None:
    """A hard link costs no space. pnpm replaces a package's files, but may write into its own."""
    if not os.path.isfile(source):  # a running plugin's socket or pipe
        return
    if os.path.basename(source) in (".modules.yaml", "lock.yaml"):
        shutil.copy2(source, destination)
        return
    try:
        os.link(source, destination)
    except OSError:
        shutil.copy2(source, destination)


def _differs(drafted: Path, real: Path) -> bool:
    return not (real.is_file() and drafted.read_bytes() == real.read_bytes())
