"""Judging what an answer claims."""
