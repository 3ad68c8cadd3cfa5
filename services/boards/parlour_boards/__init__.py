"""The boards service: board definitions, and the property-trading game played on them."""
