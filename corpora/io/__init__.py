"""Bytes on disk and on the network: files, model archives and downloads."""
