"""Keeps the catalogues in core/text/locales in step with the program's English (docs/languages.md)."""
