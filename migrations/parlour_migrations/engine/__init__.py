"""The steps that every service's chain shares. A step never changes once it is released."""
