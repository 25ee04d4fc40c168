"""Stands in for seqeval 1.2.2, with its values, report strings, warnings and exceptions, quirks included.

Where a quirk probably misleads, a NerprobeWarning is added.
"""
