"""The look and sound that every scene shares: a fairground at night."""
