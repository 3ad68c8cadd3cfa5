"""Descriptions of every surface, generated from the models that validate the traffic."""
