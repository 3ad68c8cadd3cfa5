"""Writing a dataset: reading exports past their damage, tabulating games on all cores, and the files."""
