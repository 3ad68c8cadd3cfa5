"""The solver, which generates no-guess boards and gives hints. Every part of it has a work limit."""
