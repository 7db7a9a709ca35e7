"""Trains the letter network. Only `scripts/train_model` imports this; it needs PyTorch."""
