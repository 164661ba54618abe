"""Changing the pool's rulebook."""

from collections.abc import Callable
from functools import partial

from poolcast.actions.rules import RescoresError, rewrite_rulebook
from poolcast.contest.writing.form import RulesForm
from poolcast.files.errors import InputError
from poolcast.files.reading import read_text
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Preview, Working
from poolcast.tui.flow import A_POOL, flow
from poolcast.tui.open_pool import OpenPool
from poolcast.tui.rules.editor import RulesEditor
from poolcast.tui.rules.form import AsText, RulesFormDialog
from poolcast.views.rescoring import rescoring_grid


class _Edit:
    """One change of the rules, from the form or the editor to the file."""

    def __init__(self, pool: OpenPool, snapshot: Snapshot) -> None:
        self._pool = pool
        self._snapshot = snapshot
        self.before = read_text(snapshot.rulebook.path)
        self._text = self.before
        self._rewrite: Callable[..., None] = partial(rewrite_rulebook, snapshot, self.before)

    def _save(self, text: str) -> RescoresError | None:
        self._text = text
        try:
            self._rewrite(text)
        except RescoresError as rescores:
            return rescores
        return None

    async def _is_over(self, answer: object) -> bool:
        """False if the user has seen the rescoring, and goes back to the rules."""
        if isinstance(answer, RescoresError):
            agree = Preview(
                "Change the rules?",
                rescoring_grid(answer),
                lambda _: self._rewrite(self._text, True),
                "Change them",
            )
            if not await self._pool.ask(agree):
                return False
        if answer:
            self._pool.reload()
        return True

    def form(self) -> RulesForm | InputError:
        try:
            return RulesForm(self.before, self._snapshot.plain_forecast())
        except InputError as error:
            return error

    async def in_form(self, form: RulesForm) -> None:
        values = form.values
        while True:
            dialog = RulesFormDialog("The rules", form, self._save, values=values)
            answer = await self._pool.ask(dialog)
            if isinstance(answer, AsText):
                self._text = answer.text
                return await self.in_editor()
            if await self._is_over(answer):
                return None
            values = dialog.answer()

    async def in_editor(self) -> None:
        while not await self._is_over(await self._pool.ask(RulesEditor(self._text, self._save, self.before))):
            pass


@flow("e", "Edit", "Change the pool's rules in a form", A_POOL, tabs=("rules",), everywhere=False)
async def edit_rules(pool: OpenPool, snapshot: Snapshot) -> None:
    edit = _Edit(pool, snapshot)
    form = await pool.ask(Working("Reading the rules", edit.form))
    if isinstance(form, RulesForm):
        await edit.in_form(form)
    elif form:
        await edit.in_editor()  # Faults in the file can only be mended there.


@flow("E", "Edit as text", "Change the rulebook's YAML", A_POOL, tabs=("rules",), everywhere=False)
async def edit_rulebook(pool: OpenPool, snapshot: Snapshot) -> None:
    await _Edit(pool, snapshot).in_editor()
