"""Notebooks as web pages that need no network and no script, for `site` and `handouts`."""
