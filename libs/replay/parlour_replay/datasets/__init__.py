"""A recorded game as rows of tables. docs/reference/datasets.md describes each column."""

from parlour_replay.datasets.columns import Json, Row, Time
from parlour_replay.datasets.tables import Tables

__all__ = ["Json", "Row", "Tables", "Time"]
