"""Reading what people type.

Many patterns here match a statement's shape and not its text. A shape has one character for each term, from `Role` in
terms.py, so "Guards attack the ridge" has the shape "uvp": a unit, a verb and a place.
"""
