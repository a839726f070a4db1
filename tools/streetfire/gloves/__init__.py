"""`funfair gloves`: classifying, playing, recording and training."""
