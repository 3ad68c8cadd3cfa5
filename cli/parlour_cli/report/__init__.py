"""`parlour report`: a dataset as one page of plots."""
