import pytest

from helpers import set_language
from scripts import languages


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    set_language("en")


@pytest.fixture
def french():
    languages.use("fr")


@pytest.fixture(autouse=True)
def callbacks_raise(monkeypatch):
    """ipywidgets logs an error in a button's callback and carries on. A test must see it."""
    from ipywidgets import CallbackDispatcher

    def call(self, *arguments):
        for callback in self.callbacks:
            callback(*arguments)

    monkeypatch.setattr(CallbackDispatcher, "__call__", call)
