"""What the Magic phase, its spells and its items mean for regiments."""
