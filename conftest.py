def pytest_collectstart(collector):
    """A demo's HTML holds its picture, and nbval is to compare no pictures."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
