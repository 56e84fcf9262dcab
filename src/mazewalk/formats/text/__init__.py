"""The steps that text formats share: lines, separators, rows and symbols."""
