"""One call of the tool: a search, an install or a removal."""

import logging
import threading
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from anyio import to_thread
from mcp.server import ServerRequestContext
from mcp.types import CallToolRequestParams, CallToolResult, InputRequiredResult

from advisor.agent.replies import outcome, reply
from advisor.agent.request import Request
from advisor.cards.markdown import MarkdownCard
from advisor.facade import Advisor
from advisor.host.naming import offered_name
from advisor.host.profile import installed_check
from advisor.language import user_language
from lexicon.message import AdvisorError, Language

if TYPE_CHECKING:
    from advisor.agent.changes import Changes


class AdvisorTool:
    def __init__(self) -> None:
        self._advisor: Advisor | None = None
        self._opening = threading.Lock()
        self._last_query = ""  # for its language, since an install has no words of its own

    def warm_up(self) -> None:
        """Opens or builds the index, and starts a refresh if one is due."""
        with suppress(AdvisorError, OSError):  # the first call meets it again, and reports it
            self._open().search("截图 ocr")

    async def call(
        self, context: ServerRequestContext[Any], call: CallToolRequestParams
    ) -> CallToolResult | InputRequiredResult:
        language = user_language(self._last_query)
        try:
            request = Request.parse(call.arguments)
            if request.query:
                self._last_query, language = request.query, user_language(request.query)
            if request.install or request.remove:
                return await self._changes.call(context, call, request, language)
            return await to_thread.run_sync(self._search, request, language, abandon_on_cancel=True)
        except AdvisorError as error:
            problem = error.message.say(language)
        except Exception as error:
            logging.exception("The call failed")
            problem = f"Unexpected failure ({error!r}). Run `plugin-advisor status`, and please report it."
        return outcome("failed", problem, is_error=True)

    def _open(self) -> Advisor:
        """Not at start: DSH hides a server that exits, while a call can report bad settings."""
        with self._opening:
            self._advisor = self._advisor or Advisor.open()
            return self._advisor

    def _search(self, request: Request, language: Language) -> CallToolResult:
        advisor = self._open()
        limit = request.hit_count(advisor.settings.max_results)
        result = advisor.search(request.query, limit, request.keywords, language=language)
        plugins, is_installed = [hit.plugin for hit in result.hits], installed_check(request.profile)
        names = {plugin: offered_name(advisor.find, plugin) for plugin in plugins}
        card = MarkdownCard(language, advisor.settings.attribution, names.__getitem__, is_installed)
        data = result.to_json(card.install_name, is_installed)
        for hit, plugin in zip(data["hits"], plugins, strict=True):
            hit["description"] = card.summary(plugin)
        return reply(card.search(result), data)

    @cached_property
    def _changes(self) -> "Changes":
        from advisor.agent.changes import Changes  # with the YAML parser, which a search doesn't need

        return Changes(self._open)
