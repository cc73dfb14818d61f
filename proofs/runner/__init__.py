"""Finds, runs and records the SAW proof jobs."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class ProofError(Exception):
    """A reason why the proofs do not stand, worded for the user."""
