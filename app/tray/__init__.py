"""Joins the camera to the table: throws one way, lessons the other."""
