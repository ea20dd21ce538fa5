"""Turns results into words, terminal reports, spreadsheets and pages."""
