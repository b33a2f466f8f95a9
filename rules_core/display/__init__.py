"""Answers, odds and sheets as HTML. The build and the browser both call this, so they agree."""
