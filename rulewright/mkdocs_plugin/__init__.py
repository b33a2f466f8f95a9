"""Lets `mkdocs build`, `serve` and `gh-deploy` publish a site. Nothing else imports MkDocs."""
