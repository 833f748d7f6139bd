"""The translations: what English there is, the catalogues, and the notebooks made from them."""
