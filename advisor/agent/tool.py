"""One call of the tool: a search, an audit, or a change to a profile."""

import logging
import threading
import traceback
from contextlib import suppress
from functools import cached_property
from typing import Any

from anyio import to_thread
from mcp.server import ServerRequestContext
from mcp.types import CallToolRequestParams, CallToolResult, InputRequiredResult

from advisor.agent.audience import Audience
from advisor.agent.replies import outcome, reply
from advisor.agent.request import Request
from advisor.cards.markdown import MarkdownCard
from advisor.cards.upkeep import audit_markdown
from advisor.cards.viewer import Viewer
from advisor.facade import Advisor
from advisor.host.version import learn_version_of_running_dsh
from advisor.notices import unexpected
from advisor.upkeep.alarm import alarms
from lexicon.message import AdvisorError, Language
from lexicon.printable import without_secrets
lazy from advisor.agent.changes import Changes  # with the YAML parser, which a search doesn't need

_VERSION_PATIENCE_SECONDS = 5


class AdvisorTool:
    def __init__(self) -> None:
        self._advisor: Advisor | None = None
        self._opening = threading.Lock()
        self._audience = Audience()
        self._knows_dsh = threading.Event()

    def warm_up(self) -> None:
        """Learns which DSH started us, opens or builds the index, and starts a refresh if one is due."""
        with suppress(AdvisorError, OSError):  # the first call meets it again, and reports it
            try:
                learn_version_of_running_dsh(self._open())
            finally:
                self._knows_dsh.set()
            self._open().search("截图 ocr")

    async def call(
        self, context: ServerRequestContext[Any], call: CallToolRequestParams
    ) -> CallToolResult | InputRequiredResult:
        arguments, request = call.arguments or {}, None
        try:
            request = Request.parse(arguments)
            language = self._audience.language(arguments, request)
            if request.is_change:
                return await self._changes.call(context, call, request, language)
            answer = self._audit if request.installed else self._search
            return await to_thread.run_sync(answer, request, language, abandon_on_cancel=True)
        except AdvisorError as error:
            problem = error.message
        except Exception as error:
            logging.error(without_secrets(traceback.format_exc()))
            problem = unexpected(error)
        return outcome("failed", problem.say(self._audience.language(arguments, request)), is_error=True)

    def _open(self) -> Advisor:
        """Not at start: DSH hides a server that exits, while a call can report bad settings."""
        with self._opening:
            self._advisor = self._advisor or Advisor.open()
            return self._advisor

    def _search(self, request: Request, language: Language) -> CallToolResult:
        self._knows_dsh.wait(_VERSION_PATIENCE_SECONDS)
        advisor = self._open()
        limit = request.hit_count(advisor.settings.max_results)
        with advisor.steady():
            result = advisor.search(request.query, limit, request.keywords, exclude=request.exclude, language=language)
            result.notices.extend(alarms(advisor))
            card = MarkdownCard(Viewer(advisor, language, request.profile))
            return reply(card.search(result), result.to_json(card.to_json))

    def _audit(self, request: Request, language: Language) -> CallToolResult:
        advisor = self._open()
        audit, card = advisor.audit(request.profile), MarkdownCard(Viewer(advisor, language, request.profile))
        return reply(audit_markdown(card, audit), audit.to_json(language, card.to_json))

    @cached_property
    def _changes(self) -> Changes:
        return Changes(self._open)
