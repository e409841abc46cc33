"""From assets to an exported pipeline."""
