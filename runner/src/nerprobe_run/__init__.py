"""Fills a nerprobe kit with a system's predictions. It only tags and trains: nerprobe splits and scores."""

from .errors import RunError
from .jobs import run
from .system import Description, Document, Labels, Sentence, System, Tagger, Tokens, Training, by_sentence

__version__ = "1.3.0"

__all__ = [
    "Description",
    "Document",
    "Labels",
    "RunError",
    "Sentence",
    "System",
    "Tagger",
    "Tokens",
    "Training",
    "by_sentence",
    "run",
]
