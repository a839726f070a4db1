"""The Infection gateway, and emulated boards that speak the same bytes."""
