"""Paper sizes in points. They are apart so that `--help` can list them without ReportLab."""

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
