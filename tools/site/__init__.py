"""The Sphinx extensions that make the lessons into a website and into slides."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NODE_MODULES = ROOT / "node_modules"
