"""Data that ships in the wheel: the role policy, the demo's questions and its sample contracts."""

from pathlib import Path

FOLDER = Path(__file__).parent
