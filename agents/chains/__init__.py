"""Staged chains of actions."""
