"""Infection's logic: the master, the disease, a round's record, and a playground for play without boards."""
