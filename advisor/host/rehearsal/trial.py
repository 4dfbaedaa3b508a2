"""Booting with the plugin, and telling its faults from those that were there without it."""

from contextlib import ExitStack
from functools import cache

from advisor.host.diagnosis import quoted
from advisor.host.profile import ProfileFiles
from advisor.host.rehearsal import boot as booting
from advisor.host.rehearsal import clashes, refusals
from advisor.host.rehearsal.as_published import as_published
from advisor.host.rehearsal.boot import HUNG, Boot, Cast, Failure
from advisor.host.rehearsal.composition import Composition
from advisor.host.rehearsal.settings import StandIns, asks_for_settings, is_bug, rejects_their_shape
from advisor.host.scratch import Scratch
from lexicon.message import AdvisorError, Message

_DESKTOP_STAND_IN = ["@deepseek-ai/dsh-base", "@deepseek-ai/dsh-web-app"]
_WITH_SETTINGS = Message("It was tried with stand-ins for your settings.", "试运行时以占位值代替了你的配置。")
_WITH_VARIABLES = Message(
    "It was tried with a stand-in for your key. If you put that in .env while DSH was running, restart DSH.",
    "试运行时以占位值代替了你的密钥。如果密钥是在 DSH 运行期间写入 .env 的，请重启 DSH。",
)


def rehearse(scratch: Scratch, composition: Composition, label: str) -> list[Message]:
    """Raises unless DSH runs with the plugin. Returns what the user should know."""
    with ExitStack() as stack:
        trial = _Trial(scratch, composition, label, stack)
        seen, cast = trial.boot_with_what_it_needs()
        remarks = []
        if failure := _most_telling(trial.new_failures(seen, cast)):
            cast, remark = trial.get_past(failure, cast)
            remarks.append(remark)
        else:
            trial.check_clashes(seen)
        trial.check_accepts_users_settings(cast)
    return remarks


def _most_telling(failures: list[Failure]) -> Failure | None:
    return min(failures, key=lambda each: (not each.error, asks_for_settings(each.error)), default=None)


class _Trial:
    def __init__(self, scratch: Scratch, composition: Composition, label: str, stack: ExitStack) -> None:
        self._stack, self._is_as_published = stack, False
        self._scratch, self._composition, self._label = scratch, composition, label
        self._change, self._draft = composition.change, composition.draft
        self._hosts = _DESKTOP_STAND_IN if self._change.profile.is_desktop else composition.host_bundles
        self._own_ids = composition.own_ids
        self._stand_ins = StandIns(self._draft.folder_of(self._change.package), self._change.profile, self._own_ids)
        # DSH's own packages that the user has added. An MCP server is a program of theirs, and provides no service.
        self._users_modules = [
            row.module
            for row in composition.rows
            if row.origin not in self._draft.bundles() and not row.is_off
            if row.module.startswith("@deepseek-ai/") and row.package != "@deepseek-ai/dsh-mcp-client"
        ]

    def boot_with_what_it_needs(self) -> tuple[Boot, Cast]:
        """Alone at first. A neighbour joins only if it provides a service that is waited for."""
        composition = self._composition
        cast = Cast(self._hosts, [self._change.package], [], [row.package for row in composition.own_rows])
        while True:
            seen = self._boot(cast)
            if not (missing := {service for failure in seen.failures for service in failure.missing}):
                return seen, cast
            neighbours = composition.neighbours.items()
            if providers := [name for name, has in neighbours if missing & has.services and name not in cast.plugins]:
                cast = cast._replace(plugins=providers + cast.plugins)
            elif self._users_modules and not cast.modules:
                cast = cast._replace(modules=self._users_modules)
            else:
                return seen, cast

    def new_failures(self, seen: Boot, cast: Cast) -> list[Failure]:
        if all(failure.row in self._own_ids and failure.error for failure in seen.failures):
            return seen.failures
        without = self._boot(cast._replace(plugins=cast.plugins[:-1], also_needed=[])).failures
        if (broken := next((each for each in without if not each.row), None)) and cast.plugins[:-1] + cast.modules:
            # What it builds on can't start here, most likely for want of its settings.
            return [broken._replace(error=f"{', '.join(cast.plugins[:-1] + cast.modules)}: {broken.error}")]
        if broken:
            said = quoted(broken.error or ", ".join(broken.missing))
            raise AdvisorError(
                f"Your dsh does not start even without {self._label}, so that could not be tried: {said}. "
                "Reinstall DSH, or try again when the machine is less busy.",
                f"即使不装 {self._label}，你的 dsh 也无法启动，无从试运行：{said}。请重装 DSH，或待机器空闲时重试。",
            )
        new = [failure for failure in seen.failures if failure not in without]
        lacking = [each for each in without if asks_for_settings(each.error)]
        return lacking if lacking and cast.plugins[:-1] and new and not any(each.error for each in new) else new

    def check_clashes(self, seen: Boot) -> None:
        services_of_dsh = cache(lambda: self._boot(Cast(self._hosts, [], [], [])).services)
        clashes.check_provides_nothing_twice(self._composition, self._label, seen)
        clashes.check_starves_no_neighbour(self._composition, self._label, seen, services_of_dsh)
        if not self._users_modules:  # one may stand in for the row
            clashes.check_needs_no_row_that_is_off(self._composition, self._label, seen)

    def get_past(self, failure: Failure, cast: Cast) -> tuple[Cast, Message]:
        """Raises unless all that it lacked were settings that DSH has."""
        if not failure.error or failure == HUNG or is_bug(failure.error):
            raise refusals.of_failure(self._change, self._draft, self._label, failure)
        last = failure
        while (more := self._stand_ins.for_what_is_asked(cast, last.error)) != cast:
            cast, seen = more, self._boot(more)
            if not (later := _most_telling(self.new_failures(seen, cast))):
                self.check_clashes(seen)
                return cast, _WITH_VARIABLES if cast.variables else _WITH_SETTINGS
            last = later
        if not last.error or is_bug(last.error):
            raise refusals.of_failure(self._change, self._draft, self._label, last)
        if rejects_their_shape(last.error):
            self.check_accepts_users_settings(cast)
        asked = next((each.error for each in (last, failure) if asks_for_settings(each.error)), "")
        if not (asked := asked or self._keys_that_cure_it(cast)):
            raise refusals.of_failure(self._change, self._draft, self._label, failure)
        if not (self._change.configured or self._composition.stays_off or self._asks_as_installed(last, cast)):
            raise refusals.for_settings(self._change, self._label, self._own_ids, asked, last.error)
        return cast, Message(
            f"It could be tried only up to where it asks for its settings: {quoted(asked)}.",
            f"试运行只进行到它索要配置为止：{quoted(asked)}。",
        )

    def check_accepts_users_settings(self, cast: Cast) -> None:
        """Those that were written for an earlier release."""
        if (cast := self._stand_ins.for_all_settings(cast)).configs and not self._composition.stays_off:
            for failure in self._boot(cast).failures:
                if failure.row in ("", *cast.configs) and rejects_their_shape(failure.error):
                    raise refusals.of_users_settings(self._change, self._label, list(cast.configs), failure.error)

    def _keys_that_cure_it(self, cast: Cast) -> str:
        """Many plugins just trip over a missing key."""
        keyed = self._stand_ins.for_keys_that_dsh_lacks(cast)
        if keyed == cast or self.new_failures(self._boot(keyed), keyed):
            return ""
        return ", ".join(name for name in keyed.variables if name not in cast.variables)

    def _asks_as_installed(self, failure: Failure, cast: Cast) -> bool:
        """Never with a neighbour, whose installed folder may hold its login."""
        package, profile = self._change.package, self._change.profile
        is_loaded = package in profile.installed() or not self._change.enable  # the latter by the user's own row
        is_working = is_loaded and bool(profile.manifest_of(package))
        return is_working and cast.plugins == [package] and failure in self._boot(cast, profile).failures

    def _boot(self, cast: Cast, source: ProfileFiles | None = None) -> Boot:
        if not self._is_as_published and self._involves_a_neighbour(cast):
            self._stack.enter_context(as_published(self._scratch, self._change, self._draft))
            self._is_as_published = True
        return booting.boot(self._scratch, self._change.dsh, source or self._draft, cast)

    def _involves_a_neighbour(self, cast: Cast) -> bool:
        """Its files are there if it runs or is imported. In pnpm's linked layout, they always are."""
        copied = booting.with_all_they_need(self._draft, [*cast.plugins, *cast.also_needed])
        neighbours = self._draft.dependencies().keys() - {self._change.package}
        return any(each in copied or ".pnpm" in self._draft.folder_of(each).resolve().parts for each in neighbours)
