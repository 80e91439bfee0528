"""Pictures of pads and walks."""
