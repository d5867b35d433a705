"""Push or fold: ranges for short stacks, in chips or prize money. docs/push-fold.md describes the model."""
