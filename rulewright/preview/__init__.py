"""Shows a site while its author works on it."""
