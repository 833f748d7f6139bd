"""The route to paper: Markdown becomes Typst source, and that becomes a PDF."""
