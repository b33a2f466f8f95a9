"""Turns a publication into the finished files of a website, and writes them out."""
