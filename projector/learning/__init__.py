"""The one learner: features, weights, losses, decoders and the training loop."""
