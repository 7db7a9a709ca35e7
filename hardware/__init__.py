"""Physical things and their stand-ins."""
