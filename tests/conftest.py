import pytest


@pytest.fixture(autouse=True)
def callbacks_raise(monkeypatch):
    """ipywidgets logs an error in a button's callback and carries on. A test must see it."""
    from ipywidgets import CallbackDispatcher

    def call(self, *arguments):
        for callback in self.callbacks:
            callback(*arguments)

    monkeypatch.setattr(CallbackDispatcher, "__call__", call)
