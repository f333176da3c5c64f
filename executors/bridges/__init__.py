"""Why a figure moved, or what it is made of: parts that add up exactly."""
