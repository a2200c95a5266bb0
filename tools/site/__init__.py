"""The Sphinx extensions that make the lessons into a website and into slides."""
