"""Replays files of test vectors: see docs/testing.md."""
